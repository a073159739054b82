/**
 * The widget that draws a game's replies and lets the user give one. This is the only place that
 * asks what kind of reply the server's rule describes.
 */

import { ask, Refusal } from "./api.js";
import { counts } from "./counts.js";
import { marks } from "./marks.js";
import { total } from "./total.js";

/** @typedef {import("./api.js").Reply} Reply */
/** @typedef {import("./api.js").Row} Row */
/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./pegs.js").Setup} Setup */
/** @typedef {(reply: Reply) => unknown} Setter */
/**
 * @typedef {object} Widget
 * @property {(setup: Setup, reply: Reply) => Reply} held the reply in the form that the game takes
 * @property {(setup: Setup, reply: Reply) => string} inWords
 * @property {(setup: Setup, reply: Reply | null) => Child} keys its key pegs, or their empty holes
 * @property {(setup: Setup) => number} across how many key pegs stand in one line
 * @property {(setup: Setup, pegs: string[], reply: Reply, set: Setter) => Child} controls for a row of pegs
 * @property {(setup: Setup, reply: Reply, key: string, place: number) => Reply | null} typed the reply after a key, if the key changes it
 * @property {boolean} advances whether such a key moves on to the next peg
 * @property {(setup: Setup, free: (key: string, other: string) => string) => string} help describes
 * those keys; `free` gives `key`, or `other` if `key` is the label of a peg
 * @property {(setup: Setup, row: Row, edit?: {name: string, set: Setter}) => Child} word a word with its reply, which `edit` lets the user change
 * @property {(setup: Setup, reply: Reply, digit: number) => Reply | null} numbered the reply to a word after a digit is typed
 * @property {(word: string) => string} prompt asks for the reply to a word
 * @property {(setup: Setup, row: Row) => Child} part names one reply in a chart
 * @property {number} mostParts how many replies a chart shows
 */

export { fromSlots } from "./marks.js";

/** The rule of the Terminal view. */
export const LIKENESS = "black_only";

/** @param {import("./api.js").Rule} rule @returns {Widget} */
export function widgetFor(rule) {
  if (rule.marks) return marks;
  return rule.counters.includes("total") ? total : counts;
}

/**
 * The rows with the replies of another rule. `rows` is `null` if the old replies do not tell the
 * new.
 * @param {object} request the game that they are in
 * @param {import("./api.js").Row[]} rows
 * @param {string | null} rule
 * @param {AbortSignal} signal
 */
export const recounted = (request, rows, rule, signal) =>
  ask("recount", { ...request, rows, rule }, signal).catch((error) => {
    if (!(error instanceof Refusal && error.row)) throw error;
    return { rows, loss: null }; // A row that this rule refuses may fit the new rule as it is.
  });
