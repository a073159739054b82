/** A board and its rows, of pegs or of letters. */

import { el, range } from "./dom.js";
import { code, keys, peg, tiles } from "./pegs.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./pegs.js").Setup} Setup */

/** The rows that stand out. They are numbered from 1. */
export class Highlights {
  /** The rows that the step on show reasons from. @type {number[]} */
  cited = [];
  /** The rows that are at fault. @type {number[]} */
  marked = [];
  fault = "";

  /** @param {number[]} numbers @param {string} fault a word for what is wrong with them */
  mark(numbers, fault = "conflict") {
    Object.assign(this, { marked: numbers, fault });
  }

  /** @param {number} index from 0 */
  classes(index) {
    const kinds = /** @type {const} */ (["marked", "cited"]);
    return kinds.filter((kind) => this[kind].includes(index + 1)).join(" ");
  }

  /** @param {number} index from 0 */
  flag(index) {
    const isMarked = this.marked.includes(index + 1);
    return isMarked && el("span", { class: "flag", role: "img", "aria-label": this.fault }, "!");
  }
}

/**
 * @param {Setup} setup
 * @param {number} index from 0
 * @param {import("./api.js").Row} played
 * @param {{extras?: Child, clue?: string, highlights?: Highlights, set?: import("./replies.js").Setter}} [more]
 * `set` lets the user change the reply to a word
 */
export function row(setup, index, played, { extras, clue, highlights, set } = {}) {
  const content = [
    setup.hasWords
      ? setup.replies.word(setup, played, set && { name: `row ${index + 1}`, set })
      : [code(setup, played.guess), keys(setup, played)],
    el("span", { class: "extras" }, extras),
    clue && el("p", { class: "clue" }, clue),
  ];
  return () =>
    el(
      "li",
      { class: `row ${highlights?.classes(index) ?? ""}`, key: `${index} ${played.guess}` },
      el("span", { class: "turn" }, index + 1, highlights?.flag(index)),
      content,
    );
}

/** The rows that are still empty. @param {Setup} setup @param {number} first its index @param {number} count */
export function unusedRows(setup, first, count) {
  const { pegs } = setup.game;
  const holes = setup.hasWords
    ? tiles(" ".repeat(pegs))
    : [el("span", { class: "code" }, ...range(pegs).map(() => peg(setup, ""))), keys(setup, null)];
  return range(count).map((i) =>
    el(
      "li",
      { class: "row unused", "aria-hidden": "true" },
      el("span", { class: "turn" }, first + i + 1),
      holes,
    ),
  );
}

/** @param {Setup} setup @param {Child} rows */
export function board(setup, rows, kind = "", name = "The board") {
  const { pegs, noun } = setup.game;
  return el(
    "ol",
    {
      class: `board ${setup.hasWords ? `lettered of-${noun}s` : ""} ${pegs > 5 ? "long" : ""} ${kind}`,
      "aria-label": name,
      "--pegs": pegs,
      "--across": setup.replies.across(setup),
    },
    rows,
  );
}
