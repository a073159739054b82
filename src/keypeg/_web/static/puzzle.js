/** Puzzle: the lock of the day, or a new puzzle. The link holds its clues, and never its answer. */

import { ask, recall } from "./api.js";
import { writePuzzle } from "./author.js";
import { board, Highlights, row } from "./board.js";
import {
  announce,
  aside,
  button,
  buttonRow,
  card,
  el,
  problem,
  range,
  save,
  stack,
  twoColumns,
} from "./dom.js";
import { Editor } from "./editor.js";
import { select } from "./fields.js";
import { act, reveal } from "./gestures.js";
import { later, Slot } from "./later.js";
import * as links from "./link.js";
import { code, withKeyNames } from "./pegs.js";
import { picker } from "./picker.js";
import { byOrder, chosenGame, linkTo, newSeed } from "./settings.js";
import { stepsCard } from "./steps.js";

/** @typedef {import("./settings.js").Chosen} Chosen */
/** @typedef {import("./api.js").Row} Row */

const LOCK = "3x10";
/** @type {[string, string][]} */
const LEVELS = [
  ["", "Any"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];
const undo = "The puzzle was replaced.";

/** The changes that put a new puzzle in the link. @param {object} request @param {AbortSignal} signal */
async function made(request, signal) {
  const { rows, difficulty, day } = await ask("new_puzzle", request, signal);
  return { rows: links.writeRows(rows), level: difficulty, day };
}

/** @param {string | null} day by default today @param {AbortSignal} signal */
async function daily(day, signal) {
  const plain = { game: LOCK, symbols: null, colors: null, marks: null, hues: null };
  return { ...plain, ...(await made({ day }, signal)) };
}

/** @param {object} request the game @param {string | null} difficulty @param {AbortSignal} signal */
const fresh = (request, difficulty, signal) =>
  made({ ...request, seed: newSeed(), difficulty: difficulty || null }, signal);

/**
 * Puts a puzzle in the link unless it has one, and gives its game.
 * @param {URLSearchParams} given @param {AbortSignal} signal
 */
async function completeLink(given, signal) {
  if (!given.has("rows") && (given.has("day") || !given.has("game")))
    links.note(await daily(given.get("day"), signal));
  if (!links.current().has("game")) links.note({ game: LOCK });
  const setup = await chosenGame(links.current(), signal);
  if (!links.current().has("rows"))
    links.note(await fresh(setup.request, given.get("difficulty"), signal));
  return setup;
}

/** @param {URLSearchParams} given @param {AbortSignal} signal */
export async function puzzle(given, signal) {
  if (given.has("write")) return writePuzzle(given, signal);
  const setup = await completeLink(given, signal);
  const link = links.current();
  const rows = links.readRows(link);
  const highlights = new Highlights();
  const { rules, node } = await clueBoard(setup, rows, highlights);

  const day = link.get("day");
  const level = LEVELS.find(([name]) => name && name === link.get("level"))?.[1];
  const about = [day && /^[\d-]{10}$/.test(day) && `${day} (UTC)`, level]
    .filter(Boolean)
    .join(" · ");
  const blanks = range(setup.game.pegs).map(() => el("span"));
  const wanted = given.get("difficulty") ?? "";
  return [
    el("h1", {}, day ? "Puzzle of the day" : "Puzzle"),
    el("p", { class: "intro" }, about && `${about}. `, `One code fits every clue: ${rules}.`),
    twoColumns(
      stack(node, el("p", { class: "blanks" }, "Answer:", blanks)),
      el(
        "div",
        { class: "stack unprinted" },
        stepsCard(setup, { ...setup.request, rows }, highlights, signal),
        shareCard(),
        anotherCard(setup, rows, wanted),
        sheetCard(setup, wanted),
        writingCard(setup),
      ),
    ),
  ];
}

/**
 * The board of clues, whose last row takes an answer, and the game's rules in words.
 * @param {Chosen} setup @param {Row[]} rows @param {Highlights} highlights
 */
async function clueBoard(setup, rows, highlights) {
  const { signal } = setup;
  const request = { ...setup.request, rows };
  // The answer is kept with the history entry, so that sharing the link does not give it away.
  const key = JSON.stringify(request);
  const kept = links.memo().puzzle;
  const { draft = "", answer = "" } = kept?.key === key ? kept : {};
  const worded = await recall("puzzle", { ...request, answer }, signal);
  if (worded.status === "contradiction") throw new Error(worded.summary[0]?.slice(0, -1));
  const { rules, clues, verdict } = worded;
  const said = withKeyNames(setup, verdict?.reason ?? "");
  announce(said);

  const lines = rows.map((each, i) =>
    row(setup, i, each, { clue: withKeyNames(setup, clues[i] ?? ""), highlights }),
  );
  if (verdict?.right)
    return { rules, node: board(setup, [lines, solved(setup, answer)], "puzzle") };

  const editor = new Editor({
    setup,
    signal,
    index: rows.length,
    guess: draft,
    reply: null,
    action: "Check my answer",
    changed: (typed) => links.remember({ puzzle: { key, draft: typed, answer } }),
    submit: async (typed) => {
      links.go({}, { puzzle: { key, draft: typed, answer: typed } });
      reveal(".ending, .editor .problem");
    },
  });
  if (verdict) {
    highlights.mark(verdict.rows_against.slice(0, 1), "not met");
    editor.fault.content = el("p", { class: "problem" }, said);
  }
  return { rules, node: board(setup, [lines, editor.node], "puzzle") };
}

/** @param {Chosen} setup @param {string} answer */
const solved = (setup, answer) =>
  el(
    "li",
    { class: "ending unprinted" },
    el("p", {}, el("strong", {}, "Solved."), " The answer is"),
    code(setup, answer),
  );

/** @param {Chosen} setup */
function writingCard(setup) {
  const href = linkTo(setup.settings, { view: "puzzle", write: true });
  return card(
    "Your own puzzle",
    aside("Set your own clues, and see whether they have one answer."),
    el("p", {}, el("a", { href }, "Write and check a puzzle")),
  );
}

/** @param {links.Changes} changes with a puzzle's rows @param {boolean} isOther whether it differs from the one shown */
function replace(changes, isOther) {
  links.go(changes, { undo: isOther && undo });
  reveal(".board");
}

function shareCard() {
  const said = new Slot();
  async function copy() {
    const copied = await navigator.clipboard?.writeText(links.url()).then(
      () => true,
      () => false,
    );
    const box = el("input", {
      value: links.url(),
      readonly: true,
      "aria-label": "The link",
      onfocus: ({ target }) => target.select(),
    });
    said.fill([el("p", {}, copied ? "The link is copied." : "Copy this link:"), box]);
  }
  return card(
    "Share",
    aside("Neither the link nor the print shows the answer or the steps."),
    buttonRow(
      button("Copy the link", copy),
      button("Print", () => print()),
    ),
    el("div", { role: "status" }, said.node),
  );
}

/** @param {Chosen} setup @param {Row[]} rows @param {string} wanted the difficulty */
function anotherCard(setup, rows, wanted) {
  const { signal } = setup;
  const fault = new Slot();
  /** @param {string} label @param {() => Promise<links.Changes>} make */
  const maker = (label, make) =>
    button(label, () =>
      act(() =>
        make().then(
          (changes) => replace(changes, changes.rows !== links.writeRows(rows)),
          (error) => signal.aborted || fault.fill(problem(error)),
        ),
      ),
    );

  /** A change of labels or colors keeps the puzzle. @type {import("./picker.js").Carry} */
  async function carry(next) {
    if (next.name !== setup.name) return { ...(await fresh(next.request, wanted, signal)), undo };
    const renamed = rows.map((each) => ({
      ...each,
      guess: byOrder(setup.game, next.game, each.guess),
    }));
    return { rows: links.writeRows(renamed) };
  }

  const levels = select("Difficulty", LEVELS, wanted, async (difficulty) =>
    replace({ difficulty, ...(await fresh(setup.request, difficulty, signal)) }, true),
  );
  return card(
    "Another puzzle",
    buttonRow(
      maker("New puzzle", () => fresh(setup.request, wanted, signal)),
      maker("Today’s puzzle", () => daily(null, signal)),
    ),
    fault.node,
    picker(setup, carry, { controls: levels }),
  );
}

/** @param {Chosen} setup @param {string} wanted the difficulty */
function sheetCard(setup, wanted) {
  const made = new Slot();
  async function make() {
    const request = { ...setup.request, hues: setup.settings.hues, difficulty: wanted || null };
    const { html } = await ask("sheet", request, setup.signal);
    save("keypeg-puzzles.html", html, "text/html");
    return el(
      "p",
      { role: "status" },
      "The sheet is saved as keypeg-puzzles.html. Open it to print it.",
    );
  }
  return card(
    "For teachers",
    aside(
      "A sheet to print: ten new puzzles of the game and the difficulty above. The answers and their steps are on a page of their own.",
    ),
    buttonRow(
      button("Make a sheet", () =>
        made.fill(later("Making ten puzzles…", setup.signal, make).node),
      ),
    ),
    made.node,
  );
}
