/** The word being typed, and the keyboard on the screen. */

import { announce, button, el, range } from "./dom.js";
import { submitting } from "./editor.js";
import { reveal } from "./gestures.js";
import { Slot } from "./later.js";
import { bestMarks, meaningOf } from "./marks.js";
import { tile } from "./pegs.js";
import { focusRow, listenForKeys, symbolFor, writing } from "./typing.js";

/**
 * @typedef {object} Options
 * @property {import("./pegs.js").Setup} setup
 * @property {import("./api.js").Row[]} rows those above it, whose marks color the keys
 * @property {string} guess so far
 * @property {string | null} action what Enter does, or `null` if the last letter submits the word
 * @property {(guess: string) => unknown} changed
 * @property {(guess: string) => Promise<unknown>} submit it may refuse by throwing
 * @property {() => unknown} [takeBack] for Backspace in an empty row
 * @property {(key: string) => boolean} [otherKey] says whether it used a key that is no letter
 * @property {string} [prompt] what to do next
 * @property {import("./dom.js").Child} [more] other buttons
 * @property {AbortSignal} signal removes its keyboard listener
 */

const QWERTY = ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"];
const CALCULATOR = ["1234567890", "+-*/="];
const WIDEST = 10;
const ALPHABETS = [QWERTY.join(""), "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"];

/**
 * The letters on the keyboard. A guess need not be in the list, so they are the list's own letters
 * and the rest of their alphabet.
 * @param {string} symbols
 */
function lettersFor(symbols) {
  const used = ALPHABETS.filter((letters) => [...letters].some((each) => symbols.includes(each)));
  return [...new Set(used.join("") + symbols)];
}

/** The lines of keys: a familiar layout, below any symbols that it lacks. @param {string[]} symbols */
function layout(symbols) {
  const known = symbols.some((symbol) => /[A-Z]/.test(symbol)) ? QWERTY : CALCULATOR;
  const others = symbols.filter((symbol) => !known.join("").includes(symbol));
  return [
    ...range(Math.ceil(others.length / WIDEST)).map((line) =>
      others.slice(line * WIDEST, (line + 1) * WIDEST),
    ),
    ...known.map((line) => [...line].filter((symbol) => symbols.includes(symbol))),
  ];
}

export class WordEditor {
  fault = new Slot();
  /** A closed editor shows no row and takes no letters. */
  isClosed = false;

  /** @param {Options} options */
  constructor(options) {
    const { game } = options.setup;
    this.options = options;
    this.symbols = lettersFor(game.symbols);
    this.letters = [...options.guess]
      .filter((letter) => this.symbols.includes(letter))
      .slice(0, game.pegs - (options.action ? 0 : 1));
    const prompt = () => this.fault.content ?? options.prompt;
    /** What stands below the board. */
    this.below = [
      el("div", { class: "prompt" }, prompt),
      this.keyboard(),
      options.more && el("div", { class: "buttons centered" }, options.more),
    ];
    listenForKeys((key, { repeat }) => this.press(key, repeat), options.signal);
  }

  node = () => {
    const { setup, rows } = this.options;
    const name = `The guess of row ${rows.length + 1}: ${this.letters.join(" ") || "empty"}`;
    const letters = el(
      "span",
      { class: "tiles", role: "img", tabindex: 0, "aria-label": name },
      range(setup.game.pegs).map((place) => tile(this.letters[place] ?? "")),
    );
    const turn = el("span", { class: "turn" }, rows.length + 1);
    return (
      !this.isClosed && el("li", { class: "editor" }, el("div", { class: "row" }, turn, letters))
    );
  };

  keyboard() {
    const { setup, rows, action } = this.options;
    const marks = bestMarks(setup, rows);
    const lines = layout(this.symbols).map((line) =>
      line.map((symbol) =>
        button(
          symbol,
          writing(() => this.type(symbol)),
          { "data-mark": marks.get(symbol), title: meaningOf(marks.get(symbol)) },
        ),
      ),
    );
    const enter = { class: "wide primary", key: `enter ${rows.length}`, title: action };
    if (action) lines.at(-1)?.unshift(button("Enter", () => this.submit(), enter));
    lines.at(-1)?.push(
      button(
        "⌫",
        writing(() => this.erase()),
        { class: "wide", "aria-label": "Backspace" },
      ),
    );
    return el(
      "div",
      {
        class: `letter-keys of-${setup.game.noun}s`,
        role: "group",
        "aria-label": "Keyboard",
        "data-repeats": true,
      },
      lines.map((line) => el("div", {}, line)),
    );
  }

  get isFull() {
    return this.letters.length === this.options.setup.game.pegs;
  }

  update() {
    if (this.isFull && !this.options.action) return this.submit();
    this.options.changed(this.letters.join(""));
    this.fault.fill(null);
  }

  /** Lays out a word that the user has chosen. @param {string} word */
  use(word) {
    if (this.isClosed) return;
    this.letters = [...word];
    this.update();
    reveal(".wordgame");
  }

  /** @param {string} symbol */
  type(symbol) {
    if (this.isClosed || this.isFull) return;
    this.letters.push(symbol);
    announce(symbol);
    this.update();
  }

  /** Erases a letter. A key that is held down stops at the start of the row. */
  erase(isHeldDown = false) {
    if (this.letters.pop()) this.update();
    else if (!isHeldDown) this.options.takeBack?.();
  }

  submit() {
    const { setup, action, submit } = this.options;
    if (action) focusRow(true);
    return submitting(this.fault, async () => {
      const { pegs, noun } = setup.game;
      if (!this.isFull)
        throw new Error(`the ${noun} needs ${pegs} ${noun === "word" ? "letters" : "symbols"}`);
      await submit(this.letters.join(""));
    });
  }

  /** Says whether it used the key. @param {string} key @param {boolean} isHeldDown */
  press(key, isHeldDown) {
    const symbol = symbolFor(this.symbols, key);
    if (symbol) {
      if (!isHeldDown) this.type(symbol);
    } else if (key === "Backspace") this.erase(isHeldDown);
    else if (key === "Enter" && this.letters.length > 0) this.submit();
    else if (!this.options.otherKey?.(key)) return false;
    focusRow();
    return true;
  }
}
