/** A second try at a position where a move lost ground. */

import { recall } from "./api.js";
import { announce, aside, cardOfKind, el, stack, twoColumns } from "./dom.js";
import { reveal } from "./gestures.js";
import { guessEditor, guessingBoard } from "./guessing.js";
import * as history from "./history.js";
import { later } from "./later.js";
import * as links from "./link.js";
import { code } from "./pegs.js";
import { viewLink } from "./places.js";
import { ABOUT_BARS, reason } from "./reasons.js";
import { anyGame, linkTo } from "./settings.js";

/** @typedef {{game: history.Played, index: number, move: history.Mark}} Mistake */

const SOUND = ["optimal", "good"];
/**
 * A grade or a review names the best guess. A retry within this time may just repeat it from
 * memory, so it mends nothing.
 */
const FRESH_MS = 12 * 3600 * 1000;

/** The moves that lost ground, the worst first. @param {history.Played[]} games @returns {Mistake[]} */
const slips = (games) =>
  games
    .flatMap((game) => (game.moves ?? []).map((move, index) => ({ game, index, move })))
    .filter(({ move }) => !SOUND.includes(move.label))
    .sort((a, b) => a.move.delta - b.move.delta);

/** @param {Mistake} mistake */
const isOpen = ({ game, index }) => !game.mended.includes(index + 1);

/** The mistakes that are not yet mended. @param {history.Played[]} games */
export const mistakes = (games) => slips(games).filter(isOpen);

/** @param {Mistake} mistake */
export const retryLink = ({ game, index }) =>
  linkTo(game.settings, {
    view: "practice",
    rows: links.writeRows(game.rows.slice(0, index)),
    was: game.rows[index]?.guess ?? "",
  });

/**
 * Identifies a position. All mistakes in it share a best guess, so one retry mends them all.
 * @param {import("./settings.js").Settings} settings @param {import("./api.js").Row[]} rows
 */
const positionKey = ({ game, words = [] }, rows) => `${game} ${words} ${links.writeRows(rows)}`;

/** @param {Mistake} mistake */
const positionOf = ({ game, index }) => positionKey(game.settings, game.rows.slice(0, index));

/** The same mistake may have been made in several games. @param {Mistake} mistake */
const keyOf = (mistake) => `${positionOf(mistake)} ${mistake.game.rows[mistake.index]?.guess}`;

/** The open mistake that follows one in the list, which starts again at its end. @param {string} key */
function after(key) {
  const all = slips(history.load().games);
  const keys = [...new Set(all.map(keyOf))];
  const open = new Map(all.filter(isOpen).map((each) => [keyOf(each), each]));
  const at = keys.indexOf(key);
  const next = [...keys.slice(at + 1), ...keys.slice(0, Math.max(0, at))];
  return open.get(next.find((each) => open.has(each)) ?? "");
}

/** @param {string} position */
const slipsAt = (position) =>
  slips(history.load().games).filter((each) => positionOf(each) === position);

/** Whether a position's best guess was shown lately, in a game, a review or a retry. @param {string} position */
const isFresh = (position) =>
  slipsAt(position)
    .flatMap(({ game, index }) => [game.ended, game.reviewed, game.tried?.[index + 1]])
    .some((time) => Math.abs(Date.now() - Date.parse(time ?? "")) < FRESH_MS);

/** Notes a try, and says whether it is made without the answer in mind. @param {string} position */
function noteTry(position) {
  const isFirst = !isFresh(position);
  for (const { game, index } of slipsAt(position))
    history.amend(game, { tried: { [index + 1]: new Date().toISOString() } });
  return isFirst;
}

/** @param {URLSearchParams} link @param {AbortSignal} signal */
export async function retry(link, signal) {
  const setup = await anyGame(link, signal);
  const [rows, was, guess] = [links.readRows(link), link.get("was") ?? "", link.get("guess")];
  const position = positionKey(setup.settings, rows);
  const editor = guessEditor(setup, rows, {
    action: "Grade this guess",
    submit: async (typed) => {
      if (typed === guess) return reveal(".retried");
      // This throws if the game refuses the word, so that it does not count as a try.
      if (setup.hasWords) await recall("play", { ...setup.request, played: [typed] }, signal);
      links.go({ guess: typed }, { firstTry: noteTry(position) && !guess });
      reveal(".retried");
    },
  });
  const graded = guess
    ? later("Grading…", signal, () => grade(setup, rows, guess, position))
    : null;
  await graded?.ready;
  const next = after(`${position} ${was}`);
  return [
    el("h1", {}, "Retry a move"),
    el(
      "p",
      { class: "intro" },
      "Here you played ",
      code(setup, was, "small"),
      ". Find a better guess.",
      !guess &&
        isFresh(position) &&
        " The best one was shown in the last twelve hours, so a try now mends nothing.",
    ),
    twoColumns(
      guessingBoard(setup, rows, { editor }),
      stack(
        graded?.node,
        el(
          "p",
          { class: "links" },
          next && el("a", { href: retryLink(next) }, "Next mistake"),
          viewLink("practice", "Back to Practice"),
        ),
      ),
    ),
  ];
}

/** @param {import("./settings.js").Chosen} setup @param {import("./api.js").Row[]} rows @param {string} guess @param {string} position */
async function grade(setup, rows, guess, position) {
  const answer = await recall("retry", { ...setup.request, rows, guess }, setup.signal);
  if (answer.status === "contradiction") throw new Error(answer.summary[0]);
  const isSound = SOUND.includes(answer.move.label);
  const isMended = isSound && links.memo().firstTry;
  const open = isMended ? mistakes(history.load().games) : [];
  for (const { game, index } of open.filter((each) => positionOf(each) === position))
    history.amend(game, { mended: [index + 1] });
  const said = isMended
    ? "Well played: this mistake is mended."
    : isSound
      ? "That is a good move, but you have just seen the answer. Find it at the first try tomorrow, and this mistake is mended."
      : "There is a better move.";
  announce(`${said} ${answer.move.reason}`);
  return cardOfKind(
    "retried",
    "Your retry",
    el("p", { class: "lead" }, said),
    reason(setup, answer.move, `Row ${rows.length + 1}`),
    aside(ABOUT_BARS),
  );
}
