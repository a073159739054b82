/** A board on which the user only guesses, in pegs or in letters, and keypeg replies. */

import { board, row } from "./board.js";
import { el } from "./dom.js";
import { Editor } from "./editor.js";
import * as links from "./link.js";
import { WordEditor } from "./wordeditor.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./settings.js").Chosen} Chosen */

/**
 * The editor for the next guess, which the link holds as `draft`.
 * @param {Chosen} setup
 * @param {import("./api.js").Row[]} rows
 * @param {{action: string, submit: (guess: string) => Promise<unknown>, more?: Child}} options
 */
export function guessEditor(setup, rows, options) {
  const shared = {
    setup,
    signal: setup.signal,
    guess: links.current().get("draft") ?? "",
    changed: (/** @type {string} */ draft) => links.note({ draft }),
    ...options,
  };
  return setup.hasWords
    ? new WordEditor({ ...shared, rows })
    : new Editor({ ...shared, index: rows.length, reply: null });
}

/**
 * @param {Chosen} setup
 * @param {import("./api.js").Row[]} rows
 * @param {{editor?: Editor | WordEditor, chips?: Child[], after?: Child}} more `chips` has the grade
 * of each row, and `after` ends the board
 */
export function guessingBoard(setup, rows, { editor, chips, after }) {
  const played = rows.map((each, index) => row(setup, index, each, { extras: chips?.[index] }));
  return el(
    "div",
    { class: setup.hasWords ? "wordgame" : "stack" },
    board(setup, [played, editor?.node, after]),
    editor?.below,
  );
}
