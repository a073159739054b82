/** Working a board out, one step at a time. */

import { placesGrid } from "./advice.js";
import { recall } from "./api.js";
import { announce, aside, button, cardOfKind, el } from "./dom.js";
import { reveal } from "./gestures.js";
import { later } from "./later.js";
import * as links from "./link.js";
import { repaint } from "./render.js";

/**
 * The number of steps shown is kept in the memo, so that a shared link gives none away.
 * @param {import("./pegs.js").Setup} setup
 * @param {object} request the game and its rows
 * @param {import("./board.js").Highlights} highlights rows light up while a step cites them
 * @param {AbortSignal} signal
 */
export function stepsCard(setup, request, highlights, signal) {
  const key = JSON.stringify(request);
  const kept = links.memo().steps;
  let count = kept?.key === key ? kept.count : 0;
  /** @type {import("./api.js").Deduction | null} */
  let deduction = null;
  /** @type {import("./dom.js").Child} */
  let working = null;

  const shown = () => deduction?.steps.slice(0, count) ?? [];
  const isDone = () => count > 0 && count >= (deduction?.steps.length ?? Infinity);

  function tell() {
    const last = shown().at(-1);
    highlights.cited = last?.rows ?? [];
    announce(`${last?.text ?? ""} ${isDone() ? deduction?.ending : ""}`);
  }

  function workOut() {
    working ??= later("Working it out…", signal, async () => {
      const answer = await recall("steps", request, signal);
      if ("steps" in answer) deduction = answer;
      tell();
      return null;
    }).node;
  }

  /** @param {number} next */
  function show(next) {
    count = next;
    links.remember({ steps: count ? { key, count } : null });
    if (count) workOut();
    tell();
    repaint();
    reveal(".stepping");
  }

  function body() {
    const [steps, last] = [shown(), shown().at(-1)];
    // The same element shows the first step and each later one, so it keeps the focus for Enter.
    const onward = { key: "step", class: count > 0 && "primary", "data-repeats": true };
    return [
      count === 0 && aside("See how a person would reason, one conclusion at a time."),
      el("ol", { class: "steps" }, steps.map(stepItem)),
      count > 0 && working,
      isDone() && el("p", { class: "lead" }, deduction?.ending),
      el(
        "div",
        { class: "buttons stepping" },
        !isDone() &&
          button(count ? "Next step" : "Show the first step", () => show(count + 1), onward),
        count > 0 && button("Hide the steps", () => show(0)),
        last &&
          !isDone() &&
          el("span", { class: "aside" }, `${count} of ${deduction?.steps.length}`),
      ),
      last && !setup.hasWords && placesGrid(setup, last.places),
    ];
  }

  if (count) workOut();
  return cardOfKind("unprinted", "Step by step", body);
}

/** @param {import("./api.js").Deduction["steps"][number]} step */
function stepItem({ text, rows, technique }) {
  const cited = rows.length
    ? `${rows.length > 1 ? "rows" : "row"} ${rows.join(", ")}`
    : "the rules";
  return el("li", {}, text, " ", el("small", {}, `${technique} · ${cited}`));
}
