/** Writing a puzzle of one's own: whether its clues have one answer, and how to mend them. */

import { ask, recall } from "./api.js";
import {
  announce,
  aside,
  button,
  buttonRow,
  cardOfKind,
  el,
  paragraphs,
  stack,
  twoColumns,
} from "./dom.js";
import { input } from "./fields.js";
import { reveal } from "./gestures.js";
import { later, Slot } from "./later.js";
import * as links from "./link.js";
import { notes, pasteBoard } from "./paste.js";
import { code } from "./pegs.js";
import { picker } from "./picker.js";
import { carryRows, ownBoard } from "./rows.js";
import { chosenGame, linkTo } from "./settings.js";

/** @typedef {import("./settings.js").Chosen} Chosen */
/** @typedef {import("./api.js").Row} Row */

/** @param {URLSearchParams} link @param {AbortSignal} signal */
export async function writePuzzle(link, signal) {
  const setup = await chosenGame(link, signal);
  const { rows, highlights, node } = ownBoard(setup, link);
  const left = later("Counting…", signal, async () => {
    const answer = await recall("hint", { ...setup.request, rows, seconds: 0 }, signal);
    if (answer.status === "contradiction") highlights.mark(answer.conflict);
    const [secret, other] = (answer.status !== "contradiction" && answer.candidates) || [];
    const said =
      secret && !other ? ["The secret is ", code(setup, secret, "small")] : answer.summary[0];
    return el("p", { class: "lead" }, said);
  });
  await left.ready;
  return [
    el("h1", {}, "Write a puzzle"),
    el(
      "p",
      { class: "intro" },
      "Set each clue: a code, and the key pegs that your answer gives it. Or go back to ",
      el("a", { href: links.to({ view: "puzzle" }) }, "the day’s puzzle"),
      ".",
    ),
    picker(setup, (next) => carryRows(setup, next, rows), { folds: pasteBoard(setup) }),
    twoColumns(
      stack(notes(), node),
      cardOfKind("check-up", "Your own puzzle", left.node, rows.length > 0 && checker(setup, rows)),
    ),
  ];
}

/** @param {Chosen} setup @param {Row[]} rows */
function checker(setup, rows) {
  const { signal } = setup;
  const verdict = new Slot();

  /** @param {string} secret the answer intended, if any @returns {Promise<import("./dom.js").Child>} */
  async function check(secret) {
    const found = await ask("check_puzzle", { ...setup.spoken, rows, secret }, signal);
    if (found.status === "contradiction") return paragraphs(found.summary);
    announce(found.sentences.join(" "));
    const said = paragraphs(found.sentences);
    if (found.status === "unique") {
      const keys = { view: "puzzle", rows: links.writeRows(rows), level: found.difficulty };
      const href = linkTo(setup.settings, keys);
      return [said, el("p", {}, el("a", { href }, "Open it as a puzzle"), " to share or print.")];
    }
    const intend = async (/** @type {string} */ typed) =>
      verdict.fill(el("div", { class: "later stack" }, await check(typed)));
    return [said, input("The answer that you intend", secret, intend), found.mends.map(mend)];
  }

  /** @param {import("./api.js").PuzzleCheck["mends"][number]} each */
  function mend({ secret, rows: added }) {
    const add = () => links.go({ rows: links.writeRows([...rows, ...added]) });
    return el(
      "div",
      { class: "mend" },
      el("p", {}, "To leave only ", code(setup, secret, "small"), ", add:"),
      added.map((row) =>
        el("p", {}, code(setup, row.guess, "small"), " ", setup.replies.inWords(setup, row)),
      ),
      button(added.length > 1 ? "Add these clues" : "Add this clue", add),
    );
  }

  function start() {
    verdict.fill(later("Checking…", signal, () => check("")).node);
    reveal(".check-up");
  }

  return [
    aside("A good puzzle has one answer, and no clue to spare."),
    buttonRow(button("Check my puzzle", start, { class: "primary" })),
    stack(verdict.node),
  ];
}
