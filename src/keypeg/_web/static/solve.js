/** Solve: your own board, and the next guess. */

import { askHint, codesLeft, deadEnd, nextGuess, split } from "./advice.js";
import { ask, Refusal } from "./api.js";
import { button, card, el, stack, twoColumns } from "./dom.js";
import { checkbox, count, input } from "./fields.js";
import { reveal } from "./gestures.js";
import { later, Slot } from "./later.js";
import * as links from "./link.js";
import { notes, pasteBoard } from "./paste.js";
import { code } from "./pegs.js";
import { picker } from "./picker.js";
import { viewLink } from "./places.js";
import { carryRows, ownBoard, repair, startAgain } from "./rows.js";
import { chosenGame, linkTo } from "./settings.js";
import { stepsCard } from "./steps.js";

/** @typedef {import("./settings.js").Chosen} Chosen */
/** @typedef {ReturnType<typeof ownBoard>} OwnBoard */

/** @param {URLSearchParams} link @param {AbortSignal} signal */
export async function solve(link, signal) {
  const setup = await chosenGame(link, signal);
  const own = ownBoard(setup, link);
  if (!own.isEditing) own.editor.suggest(link.get("shown") ?? "");
  const limits = { tries: links.whole(link, "tries"), consistent: link.has("consistent") };
  // On a narrow screen the advice is below the board, so a one-line summary goes above it.
  const peek = new Slot("Thinking…");
  const advice = later("Thinking…", signal, () => advise(setup, own, limits, peek));
  await advice.ready;

  const controls = [
    count("Tries", limits.tries, setup.most.tries, (tries) => links.go({ tries }), "any"),
    checkbox("Only codes that can win", limits.consistent, (consistent) =>
      links.go({ consistent }),
    ),
  ];
  return [
    el("h1", {}, "Solve a board"),
    el(
      "p",
      { class: "intro" },
      "Play the guess shown, or set your own. Then add the key pegs that it got. ",
      own.rows.length === 0 && [
        "Or get help with ",
        viewLink("words", "Wordle, Nerdle or Jotto"),
        ".",
      ],
    ),
    picker(setup, (next) => carryRows(setup, next, own.rows), {
      controls,
      folds: pasteBoard(setup),
      isAtBoard: true,
    }),
    twoColumns(
      stack(el("p", { class: "peek", "aria-hidden": "true" }, peek.node), notes(), own.node),
      advice.node,
    ),
  ];
}

/** The cards of advice. It also marks the board, and lays out the guess. @param {Chosen} setup @param {OwnBoard} own @param {object} limits @param {Slot} peek */
async function advise(setup, { rows, editor, isEditing, highlights }, limits, peek) {
  const { signal } = setup;
  const answer = await askHint({ ...setup.request, rows, ...limits }, signal).catch((error) => {
    if (error instanceof Refusal && error.row) highlights.mark([error.row], "faulty");
    peek.content = "No hint: see below the board.";
    throw error;
  });
  if (answer.status === "contradiction") {
    highlights.mark(answer.conflict);
    peek.content = "No code fits these rows. See below.";
    editor.isClosed = !isEditing && !editor.touched;
    return deadEnd(answer, rows, (...mend) => repair(setup, ...mend), startAgain);
  }
  const secret = answer.candidates?.length === 1 && answer.candidates[0];
  peek.content = secret ? ["The secret is ", code(setup, secret)] : answer.summary[0];
  if (answer.guess === null) {
    editor.isClosed = !isEditing;
    return [nextGuess(setup, answer, () => {}), button("Start again", startAgain)];
  }
  if (!isEditing) editor.suggest(answer.guess);
  if (!isEditing && !secret && editor.guess === answer.guess)
    peek.content = `${peek.content} The next guess is laid out.`;
  const use = (/** @type {string} */ guess) => editor.use(guess);
  const asPuzzle = { view: "puzzle", write: true, rows: links.writeRows(rows) };
  return [
    nextGuess(setup, answer, use),
    codesLeft(setup, answer, use),
    rows.length > 0 && stepsCard(setup, { ...setup.spoken, rows }, highlights, signal),
    split(setup, answer),
    rows.length > 0 && [
      why({ ...setup.spoken, rows }, signal),
      el("p", {}, el("a", { href: linkTo(setup.settings, asPuzzle) }, "Use these rows as clues")),
    ],
  ];
}

/** @param {object} request @param {AbortSignal} signal */
function why(request, signal) {
  const said = new Slot();
  /** @param {string} text */
  async function check(text) {
    const answer = await ask("hint", { ...request, why: text, seconds: 0 }, signal);
    return el("p", {}, answer.status !== "contradiction" && answer.why?.reason);
  }
  /** @param {string} text */
  function show(text) {
    said.fill(text && later("Checking…", signal, () => check(text)).node);
    if (text) reveal(".why");
  }
  return card(
    "Why not my code?",
    input("Type a code, then Enter", "", show, { class: "wide", enterkeyhint: "go" }),
    el("div", { class: "why", role: "status" }, said.node),
  );
}
