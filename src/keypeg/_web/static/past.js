/** A game that has ended. One from the history opens in Practice, and leaves Play's game alone. */

import { recall } from "./api.js";
import { el, twoColumns } from "./dom.js";
import { grading } from "./grades.js";
import { guessingBoard } from "./guessing.js";
import * as history from "./history.js";
import { code } from "./pegs.js";
import { viewLink } from "./places.js";
import { lookUp } from "./settings.js";

/** @typedef {{status: string, rows: import("./api.js").Row[]}} Ended */

/** @param {history.Played} game */
export const dateOf = (game) =>
  new Date(game.ended).toLocaleDateString("en-US", { dateStyle: "medium" });

/** @param {Ended} game */
export const resultOf = ({ status, rows }) =>
  rows.length === 0
    ? `${status} before any guess`
    : `${status === "won" ? "won in" : `${status} after`} ${rows.length}`;

/** @param {Ended} game */
export const verdictOf = ({ status, rows }) =>
  ({ won: `You won in ${rows.length}.`, lost: "The rows ran out.", quit: "You gave up." })[
    status
  ] ?? "";

/** The board's last line. @param {import("./pegs.js").Setup} setup @param {Ended & {secret: string | null}} game @param {import("./dom.js").Child} [more] */
export const ending = (setup, game, more) =>
  el(
    "li",
    { class: "ending" },
    el("p", {}, el("strong", {}, verdictOf(game)), " The secret:"),
    code(setup, game.secret ?? "", setup.hasWords ? "large" : ""),
    more,
  );

/** @param {string} id @param {AbortSignal} signal */
export async function pastGame(id, signal) {
  const game = history.load().games.find((each) => history.idOf(each) === id);
  if (!game) throw new Error("that game is not in this browser’s history");
  const { settings, seed, adversary, rows } = game;
  const setup = await lookUp(settings, signal);
  const moves = { seed, adversary, played: rows.map(({ guess }) => guess), quit: true };
  const { secret } = await recall("play", { ...setup.request, ...moves }, signal);
  /** @param {import("./api.js").Review} review */
  const keepReview = (review) => {
    history.keepGrades(game, review);
    history.noteReview(game);
  };
  const grades = rows.length > 0 ? grading(setup, rows, true, keepReview) : null;
  await grades?.ifKnown;
  return [
    el("h1", {}, `Your game of ${dateOf(game)}`),
    el("p", { class: "intro" }, `${settings.game}. `, viewLink("practice", "Back to Practice")),
    twoColumns(
      guessingBoard(setup, rows, {
        chips: grades?.chips,
        after: ending(setup, { ...game, secret }),
      }),
      grades?.node,
    ),
  ];
}
