/** A pasted text with its doubtful words marked, the rows that were read, and the questions. */

import { amended, openIn } from "./answers.js";
import { board, row } from "./board.js";
import { aside, button, capitalized, counted, el, range, stack } from "./dom.js";
import { labelled, onEnter } from "./fields.js";
import * as links from "./link.js";
import { repaint } from "./render.js";
import { inOwnLabels, setupOf } from "./settings.js";

/** @typedef {import("./answers.js").Asked} Asked */
/** @typedef {import("./answers.js").Entry} Entry */
/** @typedef {import("./api.js").Choice} Choice */
/** @typedef {import("./api.js").Place & {number: number, isOpen: boolean}} Mark */
/** @typedef {(entries: Entry[], choose: (entry: Entry) => Choice | null) => unknown} Answerer */

/** The line breaks that the reader counts. */
const BREAK = /\r\n|[\n\r\v\f\x85\u2028\u2029]/;
/** Of a longer text, only the marked lines are shown. */
const MOST_LINES = 60;
const SKIP = "skip";
const COUNTS = /^(\d+)b(\d+)w$/;

/** The selector of the question that should be answered next. */
export const NEXT_QUESTION = ".question.open";

/** @param {string} text @param {Asked} asked @param {Answerer} answer */
export function questionsView(text, asked, answer) {
  const { entries, more, read } = asked;
  if (entries.length === 0) return null;
  const [lines, marks, open] = [text.split(BREAK), marksOf(entries), openIn(asked)];
  const skipOf = (/** @type {Entry} */ { choices }) =>
    choices.find(({ value }) => value === SKIP) ?? null;
  const strays = open.filter((each) => each.kind === "line" && skipOf(each));
  return el(
    "section",
    { class: "questions stack", "aria-label": "Questions about the text" },
    el("p", { class: "lead" }, progress(asked)),
    el("div", { class: "compared" }, markedText(lines, marks), rowsRead(read)),
    entries.map((entry, index) => {
      const own = marks.filter(({ number }) => number === index + 1);
      return question(entry, index + 1, lines, own, answer);
    }),
    more > 0 && aside(`${counted(more, "more question")} will follow.`),
    strays.length > 1 && button(`Skip these ${strays.length} lines`, () => answer(strays, skipOf)),
  );
}

/** @param {Asked} asked */
export function progress(asked) {
  const count = openIn(asked).length + asked.more;
  if (count === 0) return "Every question is answered. Press one to change its answer.";
  return `${counted(count, "question")} about this text ${count === 1 ? "is" : "are"} open.`;
}

/** @param {Entry[]} entries @returns {Mark[]} */
function marksOf(entries) {
  // Once the user has rewritten a line, its places no longer fit the text, so all of it is marked.
  const rewritten = entries
    .filter(({ typed, answer }) => typed === "line" && answer && !answer.request)
    .flatMap(({ places }) => places.map(({ line }) => line));
  return entries.flatMap(({ places, answer }, index) =>
    places.map((place) => ({
      ...place,
      ...(rewritten.includes(place.line) && { start: 0, end: Infinity }),
      number: index + 1,
      isOpen: !answer,
    })),
  );
}

/** One line, cut where a mark starts or ends. Marks may overlap. @param {string[]} lines @param {number} line from 1 @param {Mark[]} all */
function markedLine(lines, line, all) {
  const points = [...(lines[line - 1] ?? "")]; // Places count code points, as Python does.
  const marks = all
    .filter((mark) => mark.line === line)
    .map((mark) => ({ ...mark, end: Math.min(mark.end, points.length) }));
  const edges = new Set([0, points.length, ...marks.flatMap(({ start, end }) => [start, end])]);
  const cuts = [...edges].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index] ?? 0;
    const part = points.slice(start, end).join("");
    const over = marks.filter((mark) => mark.start <= start && end <= mark.end);
    if (over.length === 0) return part;
    const numbers = new Set(over.filter((mark) => mark.end === end).map(({ number }) => number));
    return [
      el("mark", { class: over.some(({ isOpen }) => isOpen) ? "doubt" : "settled" }, part),
      numbers.size > 0 &&
        el("sup", {}, el("span", { class: "unseen" }, " question "), [...numbers].join(",")),
    ];
  });
}

/** @param {string[]} lines @param {Mark[]} marks */
function markedText(lines, marks) {
  const isWhole = lines.length <= MOST_LINES;
  const shown = isWhole
    ? range(lines.findLastIndex((line) => line.trim()) + 1).map((index) => index + 1)
    : [...new Set(marks.map(({ line }) => line))].sort((a, b) => a - b);
  const title = isWhole ? "Your text" : "The lines in doubt";
  return stack(
    el("h2", {}, title),
    el(
      "div",
      { class: "marked-text", role: "region", tabindex: 0, "aria-label": title },
      shown.map((line) =>
        el(
          "p",
          { key: line },
          el("span", { class: "line-number" }, line),
          el("span", { dir: "auto" }, markedLine(lines, line, marks)),
        ),
      ),
    ),
  );
}

/** @param {import("./api.js").Reading | null} read */
function rowsRead(read) {
  const heading = el("h2", {}, "Rows read");
  if (!read?.rows.length) return stack(heading, aside("None yet."));
  const own = inOwnLabels(read);
  const setup = setupOf(own);
  const rows = own.rows.map((each, index) => row(setup, index, each));
  return stack(heading, board(setup, rows, "", "The rows that were read"));
}

/** @param {Entry} entry @param {number} number @param {string[]} lines @param {Mark[]} marks its own @param {Answerer} answer */
function question(entry, number, lines, marks, answer) {
  const { key, kind, text, reason, choices, typed, answer: given } = entry;
  const line = Math.min(...marks.map((mark) => mark.line));
  const title = typed === "line" && marks.length > 0 ? `Line ${line}: ${text}` : text;
  const hasCounts = choices.some(({ value }) => COUNTS.test(value));
  const presses = choices.map((choice) => {
    const isChosen = choice.value === given?.value;
    const press = () => answer([entry], () => (isChosen ? null : choice));
    return button([keyPegs(choice.value), capitalized(choice.text)], press, {
      "aria-pressed": `${isChosen}`,
    });
  });
  const failure = !given && entry.failed && `${capitalized(entry.failed)} did not settle it.`;
  // For these kinds of question, the reason would only repeat the title.
  const isPlain = kind === "phrase" || kind === "mark";
  return el(
    "details",
    { class: given ? "question" : "question open", key, open: !given },
    el("summary", {}, `${number}. ${title} `, given && el("strong", {}, capitalized(given.text))),
    el(
      "div",
      { class: "stack", role: "group", "aria-label": title },
      marks.length > 0 && el("p", { class: "quoted", dir: "auto" }, markedLine(lines, line, marks)),
      failure && el("p", { class: "problem", role: "alert" }, failure),
      (failure || !isPlain) && aside(`${capitalized(reason)}.`),
      hasCounts &&
        aside(
          "Black counts what is right and in its place. White counts what is right but misplaced.",
        ),
      el("div", { class: hasCounts ? "buttons even" : "buttons" }, presses),
      typed && writtenAnswer(entry, typed === "line" ? (lines[line - 1] ?? "") : "", answer),
    ),
  );
}

/** The key pegs of a choice that is a pair of counts. @param {string} value */
function keyPegs(value) {
  const [, black = 0, white = 0] = COUNTS.exec(value)?.map(Number) ?? [];
  const pegs = range(black + white).map((i) => el("i", { class: i < black ? "black" : "white" }));
  return pegs.length > 0 && el("span", { class: "keys line" }, pegs);
}

/** A field for an answer that is not among the choices. @param {Entry} entry @param {string} start its first text @param {Answerer} answer */
function writtenAnswer(entry, start, answer) {
  const draft = entry.draft ?? start;
  const value = draft.trim();
  const submit = () => value && answer([entry], () => ({ value, text: `“${value}”` }));
  const field = el("input", {
    class: "full",
    value: draft,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    enterkeyhint: "go",
    oninput: ({ target }) => {
      const { asked } = links.memo();
      links.remember({ asked: asked && amended(asked, [entry], () => ({ draft: target.value })) });
      repaint();
    },
    onkeydown: onEnter(submit),
  });
  return el(
    "div",
    { class: "written" },
    labelled(entry.typed === "line" ? "Or write the line again" : "Or type the reply", field),
    button("Use it", submit),
  );
}
