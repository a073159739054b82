/** Play: break the server's secret. The link holds a seed and the guesses. */

import { askHint, nextGuess } from "./advice.js";
import { ask, Refusal, recall } from "./api.js";
import { unusedRows } from "./board.js";
import { announce, button, capitalized, card, el, problem, stack, twoColumns } from "./dom.js";
import { submitting } from "./editor.js";
import { checkbox, folded } from "./fields.js";
import { reveal } from "./gestures.js";
import { grading } from "./grades.js";
import { guessEditor, guessingBoard } from "./guessing.js";
import * as history from "./history.js";
import { later, Slot } from "./later.js";
import * as links from "./link.js";
import { ending, resultOf, verdictOf } from "./past.js";
import { keyPeg, tile } from "./pegs.js";
import { picker, WORD_GAMES } from "./picker.js";
import { anyGame, byOrder, newSeed } from "./settings.js";

/** @typedef {import("./settings.js").Chosen} Chosen */
/** @typedef {{seed: number, adversary: boolean, played: string[], quit: boolean}} Moves enough for the server to replay the game */
/** @typedef {import("./api.js").Answers["play"]} Outcome */

/** Empty rows to draw. A total-only game may have up to 200. */
const MOST_UNUSED = 20;

const newGame = () => ({ seed: newSeed(), guesses: null, draft: null, quit: null, row: null });

/** The message beside Undo, if a new game would replace one that was begun. @param {Moves} moves */
const lossOf = (moves) => moves.played.length > 0 && "A new game has begun.";

/** @param {Moves} moves @param {links.Changes} [more] */
function restart(moves, more) {
  links.go({ ...newGame(), ...more }, { undo: lossOf(moves) });
  reveal(".editor");
}

/** @param {Chosen} setup @param {Moves} moves */
const replay = (setup, moves) => recall("play", { ...setup.request, ...moves }, setup.signal);

/** The game as the history knows it. @param {Chosen} setup @param {Moves} moves */
const identity = ({ settings, name }, { seed, adversary }) => ({
  settings: { ...settings, game: name },
  seed,
  adversary,
});

/** @param {URLSearchParams} link @param {AbortSignal} signal */
export async function play(link, signal) {
  if (!link.has("seed")) links.note({ seed: newSeed() });
  const setup = await anyGame(link, signal);
  const moves = {
    seed: links.whole(links.current(), "seed") ?? 0,
    adversary: link.has("adversary"),
    played: links.list(link, "guesses"),
    quit: link.has("quit"),
  };
  const title = setup.hasWords ? `Find the ${setup.game.noun}` : "Break the code";
  const heading = el("h1", { class: setup.hasWords && "roomy" }, title);
  const chooser = settings(setup, moves, link.has("hide"));
  const game = await replay(setup, moves).catch((error) => {
    if (error instanceof Refusal && !error.temporary) return error;
    throw error;
  });
  if (game instanceof Refusal) return [heading, chooser, problem(game)];
  const isOver = game.status !== "open";
  if (isOver !== Boolean(links.memo().over)) links.remember({ over: isOver });
  const last = game.rows.at(-1);
  const reply = last ? `Row ${game.rows.length}: ${setup.replies.inWords(setup, last)}.` : "";
  announce(`${reply} ${verdictOf(game)}`);
  return [
    heading,
    el(
      "p",
      { class: setup.hasWords ? "intro roomy" : "intro" },
      `Find the secret in ${game.tries} rows. Each is graded against the best play.`,
    ),
    chooser,
    twoColumns(
      await (isOver ? ended(setup, moves, game) : underWay(setup, moves, game, link.has("hide"))),
    ),
  ];
}

/** @param {Chosen} setup @param {Moves} moves @param {boolean} hidesGrades */
function settings(setup, moves, hidesGrades) {
  const { adversary } = moves;
  const check = (/** @type {object} */ rules) => ask("play", { adversary, ...rules }, setup.signal);

  /**
   * A change of labels or colors keeps the game. A change of rules starts a new one, since the
   * replies would differ.
   * @type {import("./picker.js").Carry}
   */
  async function carry(next) {
    await check(next.request);
    if (next.name !== setup.name) return { ...newGame(), undo: lossOf(moves) };
    const renamed = (/** @type {string} */ text) => byOrder(setup.game, next.game, text);
    return {
      guesses: moves.played.map(renamed).join(","),
      draft: renamed(links.current().get("draft") ?? ""),
    };
  }

  const options = [
    setup.hasWords &&
      !setup.settings.words &&
      checkbox("Hard mode", Boolean(setup.game.hard), (on) =>
        restart(moves, { game: setup.name.replace(" hard mode", "") + (on ? " hard mode" : "") }),
      ),
    checkbox("Against the adversary", adversary, async (on) => {
      await check({ ...setup.request, adversary: on });
      restart(moves, { adversary: on });
    }),
    checkbox("Hide grades until the end", hidesGrades, (hide) => links.go({ hide })),
  ];
  // A word game folds its options away, since a phone needs the room for the keyboard.
  return picker(setup, carry, {
    games: WORD_GAMES,
    isAtBoard: true,
    controls: [button("New game", () => restart(moves)), !setup.hasWords && options],
    folds: setup.hasWords && folded("Options", el("div", { class: "controls" }, options)),
  });
}

/**
 * Makes a move. A game enters the history only here, so a link, a reload or Back cannot add one.
 * @param {Chosen} setup @param {Moves} moves with the move made @param {string} [undo]
 */
async function makeMove(setup, moves, undo) {
  const { status, rows } = await replay(setup, moves);
  if (status !== "open") {
    const ended = new Date().toISOString();
    const grades = rows.length > 0 ? null : [];
    history.record({ ended, ...identity(setup, moves), status, rows, moves: grades, mended: [] });
  }
  links.go({ guesses: moves.played.join(","), quit: moves.quit, draft: null }, { undo });
  reveal(".ending, .editor");
}

/** @param {Chosen} setup @param {Moves} moves @param {Outcome} game @param {boolean} hidesGrades */
async function underWay(setup, moves, { rows, tries }, hidesGrades) {
  const hint = new Slot();
  const giveUp = () =>
    submitting(editor.fault, () => makeMove(setup, { ...moves, quit: true }, "You gave up."));
  const editor = guessEditor(setup, rows, {
    action: "Guess",
    more: [button("Hint", showHint), button("Give up", giveUp)],
    submit: (guess) => makeMove(setup, { ...moves, played: [...moves.played, guess] }),
  });

  function showHint() {
    const advice = later("Thinking…", setup.signal, async () => {
      const answer = await askHint({ ...setup.request, rows, tries }, setup.signal);
      const use = (/** @type {string} */ guess) => editor.use(guess);
      return answer.status !== "contradiction" && nextGuess(setup, answer, use);
    });
    hint.fill(advice.node);
    reveal(".hint");
  }

  const grades = rows.length > 0 && !hidesGrades ? grading(setup, rows, false, () => {}) : null;
  await grades?.ifKnown;
  const unused = unusedRows(setup, rows.length + 1, Math.min(tries - rows.length - 1, MOST_UNUSED));
  return [
    guessingBoard(setup, rows, { editor, chips: grades?.chips, after: unused }),
    stack(
      el("div", { class: "hint" }, hint.node),
      earlierEnding(history.recordOf(identity(setup, moves))),
      grades?.node,
      howTo(setup, moves.adversary),
    ),
  ];
}

/** @param {Chosen} setup @param {Moves} moves @param {Outcome} game */
async function ended(setup, moves, game) {
  const { rows } = game;
  const kept = history.recordOf(identity(setup, moves));
  const replies = (/** @type {typeof rows} */ all) => `${all.map(links.writeReply)}`;
  const isThisEnding = kept?.status === game.status && replies(kept.rows) === replies(rows);
  /** @param {import("./api.js").Review} review */
  function keepReview(review) {
    if (kept && links.writeRows(kept.rows) === links.writeRows(rows))
      history.keepGrades(kept, review);
    if (kept) history.noteReview(kept);
  }
  const grades = rows.length > 0 ? grading(setup, rows, true, keepReview) : null;
  await grades?.ifKnown;
  const again = button("Play again", () => restart(moves), { class: "primary" });
  return [
    guessingBoard(setup, rows, { chips: grades?.chips, after: ending(setup, game, again) }),
    stack(!isThisEnding && earlierEnding(kept), grades?.node),
  ];
}

/** @param {history.Played | undefined} kept */
const earlierEnding = (kept) =>
  kept &&
  el(
    "p",
    { class: "notes", role: "note" },
    `You have seen this secret. Practice keeps the game’s first ending: ${resultOf(kept)}.`,
  );

/** @param {Chosen} setup @param {boolean} adversary */
function howTo(setup, adversary) {
  const { game, marks, hasWords } = setup;
  const what = !hasWords ? "color" : game.noun === "word" ? "letter" : "symbol";
  const legend = game.rule.key_pegs.map((color, kind) => {
    const name = marks ? `“${marks[kind]}”` : `A ${color} ${kind ? "one" : "key peg"}`;
    return el(
      "p",
      { class: `of-${game.noun}s` },
      hasWords
        ? tile(game.symbols.charAt(kind), kind ? "y" : "g")
        : [el("span", { class: "keys line" }, keyPeg(setup, kind)), ` ${capitalized(name)}`],
      ` is a right ${what} in the ${kind ? "wrong" : "right"} place.`,
    );
  });
  return card(
    "How to play",
    el(
      "p",
      {},
      hasWords
        ? "Type a guess, and press Enter."
        : `Fill the row with colors, and press Guess. ${game.rule.how}`,
    ),
    legend,
    el(
      "p",
      {},
      `Beside each row you see how many ${game.noun}s still fit, and a grade. A grade of 0.00 is as good as the best ${game.noun} that could win, and −1.00 wastes a whole guess.`,
    ),
    adversary &&
      el(
        "p",
        {},
        "The adversary picks no secret. It gives the hardest reply that still fits its earlier replies.",
      ),
  );
}
