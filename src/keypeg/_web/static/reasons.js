/** Why a move was good or bad. Bars compare the codes that it and the best guess could leave. */

import { el, gain, number } from "./dom.js";
import { code } from "./pegs.js";

/** @typedef {import("./api.js").Grade} Grade */

const MOST_BARS = 21;

/** @param {Grade} move */
export const gradeLabel = ({ label }) => el("span", { class: `mark ${label}` }, label);

/** @param {import("./pegs.js").Setup} setup @param {Grade} move @param {string} name of the move */
export function reason(setup, move, name) {
  const tallest = Math.max(...Object.values(move.parts), ...Object.values(move.best_parts));
  const isDrawn = move.remaining !== 1 && tallest > 0;
  const best = move.delta > 0 ? "Best that could win" : "Best";
  return el(
    "div",
    { class: "reason stack" },
    el("h3", {}, `${name} `, gradeLabel(move), ` ${gain(move.delta, move.proven)}`),
    el("p", {}, move.reason),
    isDrawn &&
      el(
        "div",
        { class: "splits" },
        bars(["Yours", code(setup, move.guess, "small")], move.parts, tallest),
        move.best_guess !== move.guess &&
          bars([best, code(setup, move.best_guess, "small")], move.best_parts, tallest),
      ),
  );
}

export const ABOUT_BARS =
  "Each bar stands for one reply that the guess could get, and shows how many codes that reply would leave. A good guess has many low bars.";

/** @param {import("./dom.js").Leaf[]} caption @param {Grade["parts"]} parts @param {number} tallest */
function bars(caption, parts, tallest) {
  const sorted = Object.entries(parts).sort(([, a], [, b]) => b - a);
  const name = `Left after each reply: ${sorted.map(([, size]) => size).join(", ")}`;
  return el(
    "figure",
    {},
    el("figcaption", {}, caption),
    el(
      "div",
      { class: "parts", role: "img", "aria-label": name },
      sorted
        .slice(0, MOST_BARS)
        .map(([reply, size]) =>
          el(
            "span",
            { title: `${reply}: ${number(size)}` },
            el("i", { "--share": size / tallest }),
            el("small", { class: tallest > 99 && "long" }, short(size)),
          ),
        ),
      sorted.length > MOST_BARS && el("b", {}, `+${sorted.length - MOST_BARS}`),
    ),
  );
}

/** @param {number} size */
const short = (size) =>
  size < 10_000 ? size : size.toLocaleString("en-US", { notation: "compact" });
