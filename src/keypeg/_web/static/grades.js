/**
 * The grades of a game in Play. Each row has one beside it. A game in progress also gets the reason
 * for its last grade, and a finished game gets a whole review.
 */

import { recall } from "./api.js";
import { aside, card, el, gain, number } from "./dom.js";
import { later } from "./later.js";
import { ABOUT_BARS, reason } from "./reasons.js";
import { reviewCard } from "./review.js";

/** @typedef {import("./api.js").Grade} Grade */

/**
 * The grades already shown. A key is the game and its rows up to the graded one.
 * @type {Map<string, Grade>}
 */
const graded = new Map();

/**
 * @param {import("./settings.js").Chosen} setup
 * @param {import("./api.js").Row[]} rows at least one
 * @param {boolean} isOver
 * @param {(review: import("./api.js").Review) => unknown} done
 */
export function grading(setup, rows, isOver, done) {
  const { request, signal } = setup;
  const keys = rows.map((_, index) => JSON.stringify([request, rows.slice(0, index + 1)]));
  const { node, within } = later(isOver ? "Grading the game…" : "", signal, async () => {
    const review = await recall("review", { ...request, rows, seconds: isOver ? 8 : 3 }, signal);
    for (const [index, move] of review.moves.entries()) graded.set(keys[index] ?? "", move);
    done(review);
    if (isOver) return reviewCard(setup, rows, review, signal);
    const move = review.moves.at(-1);
    const about = aside(ABOUT_BARS);
    return move && card("Why", reason(setup, move, `Row ${rows.length}`), about);
  });
  const chips = keys.map((key) => () => el("span", { class: "grade" }, chip(graded.get(key))));
  return { node, chips, ifKnown: within(0) };
}

/** @param {Grade | undefined} grade */
function chip(grade) {
  if (!grade) return el("span", { role: "img", "aria-label": "not graded yet" }, "…");
  const left = number(grade.remaining_after ?? grade.remaining_after_estimate ?? 0);
  return [
    el("span", {}, `${grade.remaining_after === null ? "~ " : ""}${left} left`),
    el(
      "span",
      { class: `mark ${grade.label}`, title: grade.label },
      el("span", { class: "unseen" }, `${grade.label}, guesses saved: `),
      gain(grade.delta, grade.proven),
    ),
  ];
}
