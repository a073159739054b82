/** The game of the Words view: a list that ships with keypeg or the user's own, and its rule. */

import { recall } from "./api.js";
import { button, el, stack } from "./dom.js";
import { checkbox, count, folded, select } from "./fields.js";
import * as links from "./link.js";
import { pasteWords } from "./paste.js";
import { WORD_GAMES } from "./picker.js";
import { recounted } from "./replies.js";
import { setupOf } from "./settings.js";

/** @typedef {import("./api.js").Row} Row */
/** @typedef {Awaited<ReturnType<typeof wordGame>>} WordGame */

const [WORDLE, TILES, JOTTO] = ["wordle", "per_slot", "total_only"];
/** @type {[string, string][]} */
const RULES = [
  [TILES, "Colored tiles, as in Wordle"],
  [JOTTO, "Letters in common, as in Jotto"],
];

/** The number of the row that wins, or 0. Under every rule a win is all black. @param {WordGame} game @param {Row[]} rows */
export const winningRow = (game, rows) =>
  rows.findIndex(({ black }) => black === game.game.pegs) + 1;

/** The changes that empty the board. */
export const NO_ROWS = { rows: null, draft: null, answer: null, row: null };

/** @param {URLSearchParams} link @param {AbortSignal} signal */
export async function wordGame(link, signal) {
  const [words, rule] = [links.list(link, "words"), link.get("rule") || TILES];
  if (!RULES.some(([key]) => key === rule))
    throw new Error("this link names a rule that keypeg does not have");
  const list = words.length > 0 ? null : link.get("list") || WORDLE;
  const plain = list
    ? { game: list, ...(rule !== TILES && { [rule]: true }) }
    : { words: words.join("\n"), [rule]: true };
  const reading = await recall("read", plain, signal);
  const setup = setupOf(reading);
  if (!setup.hasWords) throw new Error("this link names a list that keypeg does not have");
  const isHard = link.has("hard") && setup.game.rule.has_hard_mode;
  const tries = links.whole(link, "tries") ?? setup.game.rule.word_tries;
  return {
    ...setup,
    list,
    rule,
    isHard,
    tries,
    /** The tries, for a request. They are left out if they are the game's usual number. */
    limit: tries === reading.tries ? {} : { tries },
    plain,
    request: { ...plain, ...(isHard && { hard: true }) },
    most: reading.most,
    signal,
  };
}

/**
 * Changes the rule for replies. The rows are kept if their new replies follow from the old.
 * @param {WordGame} game @param {Row[]} rows @param {string} rule @param {links.Changes} [more]
 */
async function changeRule(game, rows, rule, more) {
  const told = await recounted(game.plain, rows, rule, game.signal);
  const undo = told.rows
    ? (told.loss ?? false)
    : "The rows do not fit this rule, and were removed.";
  const kept = { ...NO_ROWS, rows: links.writeRows(told.rows ?? []) };
  links.go({ ...kept, rule: rule !== TILES && rule, tries: null, ...more }, { undo });
}

/** The line above the board. @param {WordGame} game @param {Row[]} rows */
export function gameBar(game, rows) {
  /** @param {string} name */
  function choose(name) {
    const [list, rule] = name === "jotto" ? [WORDLE, JOTTO] : [name, TILES];
    if (list === game.list) return changeRule(game, rows, rule);
    const changes = { ...NO_ROWS, list, words: null, rule: rule !== TILES && rule, tries: null };
    const undo = !game.list && "Your list was removed.";
    return links.go(changes, { undo });
  }
  /** @type {[string, string][]} */
  const games = [...WORD_GAMES, ["jotto", "Jotto"]];
  const isJotto = game.list === WORDLE && game.rule === JOTTO;
  const current = isJotto ? "jotto" : (game.list ?? "own");
  if (!games.some(([name]) => name === current)) games.push([current, game.list ?? "Your list"]);
  const undo = rows.length > 0 && "A new game has begun.";
  return el(
    "div",
    { class: "controls game-bar" },
    select("Game", games, current, choose, { label: (menu) => menu, thenRow: true }),
    game.game.rule.has_hard_mode &&
      checkbox("Hard mode", game.isHard, (hard) => links.go({ hard })),
    button("New game", () => links.go(NO_ROWS, { undo })),
  );
}

/** @param {WordGame} game @param {Row[]} rows */
export function listFold(game, rows) {
  // With a shipped list and tiles, pasted rows may switch the game, say from Wordle to Nerdle.
  const isUsual = game.list && game.rule === TILES;
  const usual = `${game.game.rule.word_tries ?? "any"}`;
  const inPlay = { view: "play", game: links.OWN_LIST, words: links.current().get("words") };
  return folded(
    "Your own list, pasted rows and rules",
    stack(
      pasteWords(
        "Words or rows",
        "crate trace grape plant…\n\nor rows: crane ⬛🟨⬛⬛🟩",
        { rule: { [game.rule]: true }, game: isUsual ? undefined : game.plain },
        game.signal,
      ),
      el(
        "div",
        { class: "controls" },
        select("Replies", RULES, game.rule, (rule) => changeRule(game, rows, rule)),
        count("Tries", game.tries, game.most.tries, (tries) => links.go({ tries }), usual),
      ),
      !game.list &&
        el(
          "p",
          {},
          el("a", { href: links.to(inPlay) }, "Play against keypeg"),
          " on this list, with tiles.",
        ),
    ),
  );
}
