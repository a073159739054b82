/** The review of a word game, from its guesses and its answer. */

import { ask, recall } from "./api.js";
import { button, el, paragraphs, problem, stack } from "./dom.js";
import { folded, labelled, onEnter } from "./fields.js";
import { act, reveal } from "./gestures.js";
import { later, Slot } from "./later.js";
import * as links from "./link.js";
import { reviewCard } from "./review.js";

/** @typedef {import("./api.js").Row} Row */
/** @typedef {import("./wordgame.js").WordGame} WordGame */

const SECONDS = 8;

/** @param {links.Changes} changes with the `answer` @param {string | false} [undo] */
export function openReview(changes, undo) {
  links.go(changes, { undo, review: null });
  reveal(".reviewed");
}

/**
 * The form for a review. It asks for no replies, since keypeg works them out from the answer.
 * @param {WordGame} game @param {Row[]} rows @param {URLSearchParams} link
 */
export function reviewFold(game, rows, link) {
  const onBoard = {
    guesses: rows.map(({ guess }) => guess).join(" "),
    answer: link.get("answer") ?? "",
  };
  const typed = () => ({ ...onBoard, ...links.memo().review });
  const fault = new Slot();

  async function review() {
    try {
      const guesses = typed()
        .guesses.split(/[\s,;]+/)
        .filter(Boolean);
      const answer = typed().answer.trim();
      if (guesses.length === 0 || !answer) throw new Error("give your guesses and the answer");
      const request = { ...game.request, text: guesses.join("\n"), secret: answer };
      const scored = await ask("score", request, game.signal);
      const written = links.writeRows(scored.rows);
      const keepsRows = rows.length === 0 || `${written},`.startsWith(`${links.writeRows(rows)},`);
      const changes = { rows: written, answer: answer.toUpperCase(), draft: null, row: null };
      openReview(changes, !keepsRows && "The review replaced your rows.");
    } catch (error) {
      fault.fill(problem(error));
    }
  }

  /** @param {string} label @param {keyof typeof onBoard} key @param {string} kind */
  const field = (label, key, kind) => () =>
    labelled(
      label,
      el("input", {
        class: kind,
        value: typed()[key],
        autocomplete: "off",
        autocapitalize: "characters",
        spellcheck: "false",
        oninput: ({ target }) =>
          links.remember({ review: { ...links.memo().review, [key]: target.value } }),
        onkeydown: onEnter(() => typed().answer && act(review)),
      }),
    );
  return folded(
    "Review a game",
    stack(
      field("Your guesses", "guesses", "full"),
      el(
        "div",
        { class: "controls" },
        field("The answer was", "answer", "wide"),
        button("Review it", () => act(review), { class: "primary" }),
      ),
      fault.node,
    ),
  );
}

/** @param {WordGame} game @param {Row[]} rows @param {string} answer */
export function wordReview(game, rows, answer) {
  const { signal } = game;
  const text = rows.map(({ guess }) => guess).join("\n");
  const request = { ...game.request, text, secret: answer, seconds: SECONDS };
  const { node } = later("Grading the game…", signal, async () => {
    const review = await recall("review", request, signal);
    return [reviewCard(game, rows, review, signal), paragraphs(review.notes, "aside")];
  });
  return el("div", { class: "reviewed" }, node);
}
