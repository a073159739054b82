/** The row being written: pegs and key pegs, by mouse, touch or keyboard. */

import { announce, button, buttonRow, el, problem, range } from "./dom.js";
import { act, dropHeld, reveal } from "./gestures.js";
import { Slot } from "./later.js";
import { BLANK, keys, peg, pegName } from "./pegs.js";
import { repaint } from "./render.js";
import { focusRow, listenForKeys, symbolFor, writing } from "./typing.js";

/** @typedef {import("./api.js").Reply} Reply */
/**
 * @typedef {object} Options
 * @property {import("./pegs.js").Setup} setup
 * @property {number} index of the row, from 0
 * @property {string} guess so far, with a space for each empty hole
 * @property {Reply | null} reply the reply so far, or `null` if keypeg gives the replies
 * @property {string} action the label of the button that submits it
 * @property {(guess: string, reply: Reply) => unknown} changed
 * @property {(guess: string, reply: Reply) => Promise<unknown>} submit it may refuse by throwing
 * @property {import("./dom.js").Child} [more] other buttons
 * @property {AbortSignal} signal removes its keyboard listener
 */

/** Submits a row, and shows the cause if it is refused. @param {Slot} fault @param {() => Promise<unknown>} submit */
export function submitting(fault, submit) {
  return act(async () => {
    try {
      await submit();
    } catch (error) {
      if (error instanceof Error && error.name === "AbortError") return;
      dropHeld();
      fault.fill(problem(error));
      reveal(".editor .problem, .prompt .problem");
    }
  });
}

export class Editor {
  fault = new Slot();
  /** A closed editor is not shown, and takes no keys. */
  isClosed = false;
  /** A `WordEditor` has a keyboard below the board. This editor has nothing there. */
  below = null;

  /** @param {Options} options */
  constructor(options) {
    const { setup, reply } = options;
    this.options = options;
    this.symbols = [...setup.game.symbols, ...(reply ? [BLANK] : [])];
    this.pegs = range(setup.game.pegs).map((place) => [...options.guess][place]?.trim() ?? "");
    this.reply = setup.replies.held(setup, reply ?? { black: 0, white: 0 });
    this.cursor = Math.max(0, this.pegs.indexOf(""));
    this.touched = options.guess.trim() !== "";
    listenForKeys((key, { isOnRow }) => this.press(key, isOnRow), options.signal);
  }

  node = () =>
    !this.isClosed &&
    el("li", { class: "editor" }, this.row(), el("div", { class: "tray" }, this.tray()));

  row() {
    const { setup, index, reply } = this.options;
    const slots = this.pegs.map((symbol, place) =>
      button(peg(setup, symbol), () => this.move(place), {
        class: place === this.cursor ? "slot cursor" : "slot",
        key: place,
        tabindex: place === this.cursor ? 0 : -1,
        "aria-label": `Place ${place + 1}: ${pegName(setup, symbol)}`,
      }),
    );
    const code = {
      class: "code",
      role: "group",
      "aria-label": `The guess of row ${index + 1}`,
      // Within the row, the focus is on the peg that the next color goes to.
      painted: (/** @type {Element} */ node) =>
        node.contains(document.activeElement) && focusRow(true),
    };
    return el(
      "div",
      { class: "row" },
      el("span", { class: "turn" }, index + 1),
      el("span", code, slots),
      keys(setup, reply && this.reply),
    );
  }

  tray() {
    const { setup, index, reply, action, more } = this.options;
    const palette = this.symbols.map((symbol) =>
      button(
        peg(setup, symbol),
        writing(() => this.place(symbol)),
        {
          class: "slot",
          key: symbol,
          "aria-label": `Place ${pegName(setup, symbol)}`,
          title: symbol === BLANK && "A hole left empty",
        },
      ),
    );
    const erase = button(
      "⌫",
      writing(() => this.erase()),
      { class: "slot erase", "aria-label": "Take a peg back", title: "Take a peg back" },
    );
    const colors = {
      class: "palette",
      role: "group",
      "aria-label": "Colors",
      "data-repeats": true,
    };
    const submit = { class: "primary", key: `${action} ${index}` };
    const free = (/** @type {string} */ key, /** @type {string} */ other) =>
      symbolFor(this.symbols, key) ? other : key;
    const keyPegs = reply ? `${setup.replies.help(setup, free)}, ` : "";
    return [
      el("div", colors, palette, erase),
      reply &&
        el(
          "div",
          { class: "counts", "data-repeats": true },
          setup.replies.controls(setup, this.pegs, this.reply, (next) => this.setReply(next)),
        ),
      buttonRow(
        button(action, () => this.submit(), submit),
        more,
      ),
      this.fault.node,
      el(
        "p",
        { class: "keyboard" },
        `Or type: a peg’s label places it, arrows move, ${keyPegs}Enter submits.`,
      ),
    ];
  }

  get guess() {
    return this.pegs.map((symbol) => symbol || " ").join("");
  }

  /** Lays out a guess, unless the user has begun their own. @param {string} guess */
  suggest(guess) {
    const pegs = [...guess].filter((symbol) => this.symbols.includes(symbol));
    if (!this.touched && pegs.length === this.pegs.length) this.pegs = pegs;
  }

  /** Lays out a guess that the user has chosen. @param {string} guess */
  use(guess) {
    this.pegs = [...guess];
    this.cursor = 0;
    this.update();
    reveal(".editor");
  }

  update() {
    this.touched = this.guess.trim() !== "";
    this.options.changed(this.guess, this.reply);
    this.fault.fill(null);
  }

  /** @param {Reply} reply */
  setReply(reply) {
    const { setup } = this.options;
    this.reply = reply;
    announce(setup.replies.inWords(setup, reply));
    this.update();
  }

  /** @param {number} place */
  move(place) {
    this.cursor = (place + this.pegs.length) % this.pegs.length;
    repaint();
    focusRow();
  }

  /** @param {string} symbol */
  place(symbol) {
    announce(`Place ${this.cursor + 1}: ${pegName(this.options.setup, symbol)}`);
    this.pegs[this.cursor] = symbol;
    this.cursor = (this.cursor + 1) % this.pegs.length;
    this.update();
  }

  erase() {
    if (!this.pegs[this.cursor] || this.cursor === 0) {
      this.cursor =
        this.cursor > 0 ? this.cursor - 1 : Math.max(0, this.pegs.findLastIndex(Boolean));
    }
    this.pegs[this.cursor] = "";
    announce(`Place ${this.cursor + 1}: empty`);
    this.update();
  }

  submit() {
    focusRow(true);
    return submitting(this.fault, async () => {
      if (this.pegs.includes(""))
        throw new Error(`place ${this.pegs.indexOf("") + 1} has no peg yet`);
      await this.options.submit(this.guess, this.reply);
    });
  }

  /**
   * Says whether it used the key.
   * @param {string} key @param {boolean} isOnRow whether the row has the focus
   */
  press(key, isOnRow) {
    if (this.isClosed) return false;
    const symbol = symbolFor(this.symbols, key);
    if (symbol) this.place(symbol);
    else if (key === "Backspace") this.erase();
    // From anywhere else, Enter must not play a guess that was only suggested.
    else if (key === "Enter" && (isOnRow || this.touched)) this.submit();
    else if (!this.typeReply(key) && !this.arrow(key, isOnRow)) return false;
    focusRow();
    return true;
  }

  /** Says whether the key changes the reply. @param {string} key */
  typeReply(key) {
    const { setup, reply } = this.options;
    const next = reply && setup.replies.typed(setup, this.reply, key, this.cursor);
    if (!next) return false;
    if (setup.replies.advances) this.cursor = (this.cursor + 1) % this.pegs.length;
    this.setReply(next);
    return true;
  }

  /** Up and down scroll the page unless a peg has the focus. @param {string} key @param {boolean} isOnRow */
  arrow(key, isOnRow) {
    const across = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const along = isOnRow ? { ArrowUp: -1, ArrowDown: 1 }[key] : 0;
    if (across) this.move(this.cursor + across);
    if (along) {
      const at = this.symbols.indexOf(this.pegs[this.cursor] ?? "");
      this.pegs[this.cursor] =
        this.symbols.at(at < 0 ? Math.min(along, 0) : (at + along) % this.symbols.length) ?? "";
      this.update();
    }
    return Boolean(across || along);
  }
}
