/** Terminal: a Fallout screen's words, and the likeness of each one tried. */

import { askHint, deadEnd, nextGuess, split } from "./advice.js";
import { ask, Refusal, recall } from "./api.js";
import { Highlights } from "./board.js";
import { hasWhites } from "./counts.js";
import { button, buttonRow, el, iconButton, range, stack, twoColumns } from "./dom.js";
import { count, folded, input } from "./fields.js";
import { afterwards, reveal } from "./gestures.js";
import { later, Slot } from "./later.js";
import * as links from "./link.js";
import { hasQuestions, notes, pasteWords } from "./paste.js";
import { viewLink } from "./places.js";
import { main } from "./render.js";
import { setupOf } from "./settings.js";
import { stepsCard } from "./steps.js";

/** @typedef {import("./api.js").Row} Row */
/** @typedef {import("./pegs.js").Setup} Setup */
/**
 * @typedef {object} Puzzle a terminal, as the link describes it
 * @property {Setup} setup
 * @property {object} request the keys that name its game
 * @property {string[]} words
 * @property {Row[]} rows
 * @property {number | null} tries
 * @property {string} picked the word whose likeness is being asked for, or ""
 * @property {AbortSignal} signal
 */

const MOST_SHOWN = 400;
const FALLOUT = { game: "fallout" };
const EXAMPLE =
  "STORAGE,COURAGE,COTTAGE,MESSAGE,PASSAGE,HOSTAGE,MILEAGE,VILLAGE,SALVAGE,FOOTAGE,VOLTAGE,BANDAGE";

/** @param {Row[]} rows @param {string} [undo] */
const setRows = (rows, undo) => links.go({ rows: links.writeRows(rows), pick: null }, { undo });

const newTerminal = () =>
  links.go(
    { words: null, rows: null, tries: null, pick: null },
    { undo: "The terminal was cleared.", pasted: null },
  );

/** Asks for a word's likeness, or for `""` stops asking. @param {string} word */
function pick(word) {
  links.go({ pick: word });
  reveal(".likeness");
  afterwards(() => /** @type {HTMLElement | null} */ (main.querySelector(".likeness"))?.focus());
}

/** @param {URLSearchParams} link @param {AbortSignal} signal */
export async function terminal(link, signal) {
  const words = links.list(link, "words");
  const heading = [
    el("h1", {}, "Hack a terminal"),
    el(
      "p",
      { class: "intro" },
      "Paste a Fallout screen or its words. Then press the word that you tried, and its likeness: the number of letters that were in the right place. ",
      words.length === 0 && [viewLink("words", "Wordle and Jotto"), " have a view of their own."],
    ),
  ];
  const paste = pasteWords(
    "Screen or words",
    "0xF1A8 :!),?/;{)STO 0xF274 OSTAGE<@^]…\n\nor just: storage courage cottage…",
    { rule: FALLOUT },
    signal,
    words.length === 0 && button("Try an example", () => links.go({ words: EXAMPLE })),
  );
  if (words.length === 0) return [heading, el("div", { class: "card narrow" }, paste)];

  const rows = links.readRows(link);
  // A likeness counts only the letters in place. Rows that also count misplaced letters need the
  // rule with black and white pegs.
  const rule = rows.some((row) => row.white !== null) ? { reply: "black-white" } : FALLOUT;
  const request = { words: words.join("\n"), ...rule };
  const reading = await recall("read", request, signal);
  const setup = setupOf(reading);
  const tries = links.whole(link, "tries") ?? reading.tries;
  const puzzle = { setup, request, words, rows, tries, picked: link.get("pick") ?? "", signal };
  const { screen, advice } = screenAndAdvice(puzzle);
  await advice.ready;

  const usual = `${reading.tries ?? "any"}`;
  return [
    heading,
    el(
      "div",
      { class: "controls picker" },
      count("Tries in all", tries, reading.most.tries, (tries) => links.go({ tries }), usual),
      words.length > MOST_SHOWN && wordField(puzzle),
      button("New terminal", newTerminal),
    ),
    hasQuestions() && el("div", { class: "folds" }, folded("Your text and answers", paste)),
    twoColumns(stack(notes(), screen), advice.node),
  ];
}

/** The screen is drawn at once, and its words are marked when the advice comes. @param {Puzzle} puzzle */
function screenAndAdvice({ setup, request, words, rows, tries, picked, signal }) {
  const [left, grid] = [new Slot("Thinking…"), new Slot(wordButtons(words, picked))];
  const highlights = new Highlights();
  const advice = later("Thinking…", signal, async () => {
    const answer = await askHint({ ...request, rows, tries }, signal).catch((error) => {
      if (error instanceof Refusal && error.row) highlights.mark([error.row], "faulty");
      left.content = null;
      throw error;
    });
    if (answer.status === "contradiction") {
      highlights.mark(answer.conflict);
      left.content = "No word fits.";
      return deadEnd(answer, rows, setRows, () => setRows([]));
    }
    grid.content = wordButtons(words, picked, answer);
    left.content = [answer.summary[0], answer.guess && ` Try ${answer.guess}.`];
    return [
      nextGuess(setup, answer, pick),
      rows.length > 0 && stepsCard(setup, { ...request, rows }, highlights, signal),
      split(setup, answer),
    ];
  });
  const screen = el(
    "section",
    { class: "screen", "aria-label": "The terminal" },
    el("p", {}, left.node),
    el("div", { class: "words", role: "group", "aria-label": "Words", tabindex: -1 }, grid.node),
    picked && likeness(setup, picked, rows, words),
    el("ol", { class: "log", "aria-label": "Words tried" }, () => log(setup, rows, highlights)),
  );
  return { screen, advice };
}

/** A field to pick a word by typing it, for a list that is too long to show. @param {Puzzle} puzzle */
function wordField({ setup, request, words, picked, signal }) {
  /** @param {string} text */
  async function pickTyped(text) {
    const row = { guess: text.toUpperCase(), black: 0, white: null };
    if (text)
      await ask("read", { ...request, rows: [row] }, signal).catch((error) => {
        throw error instanceof Refusal && error.row
          ? new Error(`a word here has ${setup.game.pegs} letters, and no other signs`)
          : error;
      });
    pick(row.guess);
  }
  return input("A word that is not shown", words.includes(picked) ? "" : picked, pickTyped, {
    class: "wide",
    enterkeyhint: "go",
  });
}

/** @param {string[]} words @param {string} picked @param {import("./api.js").Advice} [advice] */
function wordButtons(words, picked, advice) {
  const [possible, best] = [advice?.candidates, advice?.guess];
  const shown = words.length > MOST_SHOWN && possible ? possible : words.slice(0, MOST_SHOWN);
  return [...new Set([...shown, ...(best ? [best] : [])])].map((word) => {
    const state = word === best ? "best" : possible && !possible.includes(word) ? "out" : "";
    const label = { best: ", the best to try", out: ", ruled out", "": "" }[state];
    return button(word, () => pick(word === picked ? "" : word), {
      class: state,
      key: word,
      "aria-label": word + label,
      "aria-pressed": `${word === picked}`,
    });
  });
}

/** @param {Setup} setup @param {Row[]} rows @param {Highlights} highlights */
const log = (setup, rows, highlights) =>
  rows.map((row, index) =>
    el(
      "li",
      { class: highlights.classes(index), key: links.writeRows(rows.slice(0, index + 1)) },
      el("span", { class: "turn" }, ">", highlights.flag(index)),
      el("span", {}, `${row.guess}, ${setup.replies.inWords(setup, row)}`),
      iconButton("✕", `Remove row ${index + 1}`, () => setRows(rows.toSpliced(index, 1))),
    ),
  );

/** A word has one likeness, so giving it again corrects its row. @param {Setup} setup @param {string} word @param {Row[]} rows @param {string[]} words */
function likeness(setup, word, rows, words) {
  const index = rows.findIndex((row) => row.guess === word);
  const tried = rows[index];
  let white = hasWhites(setup) ? (tried?.white ?? 0) : null;
  /** @param {number} black */
  function record(black) {
    const row = { guess: word, black, white };
    const isSame = !tried || links.writeReply(tried) === links.writeReply(row);
    const said = isSame ? undefined : `${word} was corrected.`;
    setRows(tried ? rows.with(index, row) : [...rows, row], said);
    reveal(".screen > p");
  }
  const remove = () =>
    links.go({ words: words.filter((each) => each !== word).join(","), pick: null });
  const name = `The likeness of ${word}`;
  return el(
    "div",
    { class: "likeness", key: word, role: "group", tabindex: -1, "aria-label": name },
    el("p", {}, tried ? `Correct the likeness of ${word}:` : setup.replies.prompt(word)),
    white !== null &&
      count(
        "Misplaced letters",
        white || null,
        setup.game.pegs,
        (value) => {
          white = value ?? 0;
        },
        "0",
      ),
    buttonRow(
      range(setup.game.pegs + 1).map((black) =>
        button(black, () => record(black), {
          "aria-label": `Likeness ${black}`,
          "aria-pressed": tried && `${tried.black === black}`,
        }),
      ),
      words.includes(word) && button("Dud: remove it", remove),
    ),
  );
}
