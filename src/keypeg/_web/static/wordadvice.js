/** The advice of the Words view: its gist beside the board, and the rest in cards. */

import { askHint, deadEnd, nextGuess, split, usable } from "./advice.js";
import { Refusal } from "./api.js";
import { aside, button, card, counted, el, paragraphs, percent, problem } from "./dom.js";
import { reveal } from "./gestures.js";
import { later, Slot } from "./later.js";
import { stepsCard } from "./steps.js";
import { winningRow } from "./wordgame.js";
import { openReview } from "./wordreview.js";

/** @typedef {import("./api.js").Row} Row */
/** @typedef {import("./api.js").Advice} Advice */
/** @typedef {import("./wordgame.js").WordGame} WordGame */
/** @typedef {(word: string) => unknown} Use */

/** A search waits this many milliseconds, since the next tap would cancel it. */
const PAUSE_MS = 450;
const MOST_IN_GIST = 5;

/**
 * The rows for a request. A won game is sent as text, because only then does the server accept a
 * winning word that its list lacks.
 * @param {WordGame} game @param {Row[]} rows
 */
function asked(game, rows) {
  const isWon = game.list && winningRow(game, rows) && rows.every((row) => row.slots);
  return isWon ? { text: rows.map((row) => `${row.guess} ${row.slots}`).join("\n") } : { rows };
}

/**
 * @param {WordGame} game
 * @param {Row[]} rows
 * @param {import("./wordeditor.js").WordEditor} editor
 * @param {import("./board.js").Highlights} highlights
 * @param {{repair: (rows: Row[], undo: string) => unknown, startAgain: () => unknown}} mend
 */
export function wordAdvice(game, rows, editor, highlights, { repair, startAgain }) {
  const { signal } = game;
  const gist = new Slot(aside("Thinking…"));
  const use = (/** @type {string} */ word) => editor.use(word);
  const request = { ...game.request, ...asked(game, rows), ...game.limit };
  const { node, within } = later("Thinking…", signal, async () => {
    const answer = await askHint(request, signal, rows.length && PAUSE_MS).catch((error) => {
      gist.content = problem(error);
      if (!(error instanceof Refusal && error.row)) throw error;
      highlights.mark([error.row], "faulty");
    });
    if (!answer) return null;
    if (answer.status === "contradiction") {
      // A word that was just typed has an empty reply, which is seldom the one that it got.
      const last = rows.at(-1);
      const isFresh = last && !last.black && !last.white && answer.conflict.includes(rows.length);
      const [lead, remark] = isFresh
        ? [`${last.guess} needs its reply.`, `As it stands, no ${game.game.noun} fits.`]
        : [`No ${game.game.noun} fits.`, "Check the rows that are marked."];
      if (!isFresh) highlights.mark(answer.conflict);
      gist.content = [
        el("p", { class: "lead" }, lead),
        aside(remark),
        button("See why", () => reveal(".stuck")),
      ];
      return deadEnd(answer, rows, repair, startAgain);
    }
    if (answer.guess === null) {
      gist.content = [
        el("p", { class: "lead" }, `Solved in ${winningRow(game, rows)}.`),
        button("Review", () => openReview({ answer: answer.candidates?.[0] ?? "" }), {
          class: "primary",
        }),
      ];
      return paragraphs(answer.notes, "aside");
    }
    gist.content = [
      editor.isClosed
        ? el("p", { class: "lead" }, "No tries are left.")
        : best(game, rows, answer, use),
      likeliest(game, answer, use),
    ];
    return [
      nextGuess(game, answer, use),
      wordsLeft(game, answer, use),
      rows.length > 0 && stepsCard(game, { ...game.request, rows }, highlights, signal),
      split(game, answer),
    ];
  });
  return { node, gist: gist.node, ifKnown: within(0) };
}

/** @param {WordGame} game @param {Row[]} rows @param {Advice} advice @param {Use} use */
function best(game, rows, { guess, chance, win_chance, remaining }, use) {
  const left = (game.tries ?? 0) - rows.length;
  const tries = left === 1 ? "with the last try" : `in ${left} tries`;
  const odds = [
    chance
      ? `${percent(chance)} to be the answer`
      : `Only tests ${game.game.noun === "word" ? "letters" : "symbols"}`,
    win_chance !== null && `${percent(win_chance)} to win ${tries}`,
  ];
  const title =
    remaining === 1 ? "The answer" : `${rows.length ? "Next" : "First"} ${game.game.noun}`;
  return el(
    "div",
    { class: "best" },
    el("h2", {}, title),
    button(guess, () => use(guess ?? ""), { class: "primary word", "aria-label": `Play ${guess}` }),
    remaining !== 1 && odds.map((text) => text && el("p", {}, text)),
  );
}

/** @param {WordGame} game @param {Advice} advice @param {Use} use */
const likeliest = (game, advice, use) =>
  el(
    "div",
    { class: "likeliest" },
    el("p", {}, advice.summary[0]),
    el(
      "ol",
      { "aria-label": "The likeliest answers" },
      advice.likeliest
        .slice(0, MOST_IN_GIST)
        .map(([word, chance]) => el("li", {}, usable(game, word, use), percent(chance))),
    ),
  );

/** @param {WordGame} game @param {Advice} advice @param {Use} use */
function wordsLeft(game, { candidates, likeliest: few, remaining }, use) {
  const listed = candidates ?? few.map(([word]) => word);
  const [noun, isAll] = [game.game.noun, listed.length === remaining];
  return (
    listed.length > MOST_IN_GIST &&
    card(
      "Possible answers",
      aside(
        isAll
          ? `All ${counted(listed.length, noun)}, the likeliest first.`
          : `The ${listed.length} likeliest.`,
      ),
      el(
        "div",
        { class: "codes tall" },
        listed.map((word) => usable(game, word, use)),
      ),
    )
  );
}
