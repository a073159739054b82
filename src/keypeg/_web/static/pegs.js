/** Pegs, key pegs and letter tiles, each with a label and a name. */

import { el } from "./dom.js";

/** @typedef {import("./api.js").Game} Game */
/**
 * @typedef {object} Setup a game, and how it looks
 * @property {Game} game
 * @property {boolean} hasWords whether its codes are words or equations, and not rows of pegs
 * @property {import("./replies.js").Widget} replies
 * @property {string[]} hues for each color, or "" if it has none
 * @property {Map<string, [string, string]>} paints for each hue, the CSS colors of a peg and of its
 * label
 * @property {string[]} [names] the user's own name for each color
 * @property {string[]} [marks] the user's own names for the black and the white key peg
 * @property {string[]} markHues the hues that those two names mean, or ""
 */

export const BLANK = "_";

/** @param {Setup} setup @param {string} symbol */
export function pegName(setup, symbol) {
  if (!symbol || symbol === BLANK) return symbol ? "blank" : "empty";
  const name = colorName(setup, symbol);
  return name && name !== symbol ? `${symbol} ${name}` : symbol;
}

/** @param {Setup} setup @param {string} symbol */
export const colorName = (setup, symbol) =>
  setup.names?.[[...setup.game.symbols].indexOf(symbol)] ?? hueOf(setup, symbol);

/** @param {Setup} setup @param {string} symbol */
export function hueOf(setup, symbol) {
  return setup.hues[[...setup.game.symbols].indexOf(symbol)] ?? "";
}

/** The style variables that paint an element. @param {Setup} setup @param {string} hue */
export function paint(setup, hue) {
  const [color, ink] = setup.paints.get(hue) ?? [CSS.supports("color", hue) ? hue : "", ""];
  return { "--paint": color, "--on-paint": ink };
}

/** A peg, or for `""` an empty hole. @param {Setup} setup @param {string} symbol */
export function peg(setup, symbol) {
  const kind = symbol === "" ? "hole" : symbol === BLANK ? "hole blank" : "peg";
  const hue = hueOf(setup, symbol);
  return el(
    "span",
    {
      class: kind,
      title: kind === "peg" && pegName(setup, symbol),
      "data-hue": hue,
      ...paint(setup, hue),
    },
    symbol === BLANK ? "–" : symbol,
  );
}

/** @param {Setup} setup @param {string} text */
export function code(setup, text, size = "") {
  if (setup.hasWords) return el("span", { class: `word ${size}` }, text);
  const symbols = [...text];
  const name = symbols.map((symbol) => pegName(setup, symbol)).join(", ");
  return el(
    "span",
    { class: `code ${size}`, role: "img", "aria-label": name, "data-code": text },
    symbols.map((symbol) => peg(setup, symbol)),
  );
}

/** @param {Setup} setup @param {number} kind 0 for a peg in place, and 1 for a misplaced one */
export const keyName = (setup, kind) => setup.marks?.[kind] ?? setup.game.rule.key_pegs[kind] ?? "";

/** @param {Setup} setup @param {number} kind 0 for a peg in place, and 1 for a misplaced one */
export const keyPeg = (setup, kind) =>
  el("i", {
    class: setup.game.rule.key_pegs[kind],
    "--key-paint": paint(setup, setup.markHues[kind] ?? "")["--paint"],
  });

/** A sentence that counts black and white, with the user's names for them. @param {Setup} setup @param {string} text */
export const withKeyNames = ({ marks }, text) =>
  text.replace(/(\d|\bno) (black|white)\b/g, (whole, count, color) =>
    marks ? `${count} ${marks[color === "black" ? 0 : 1]}` : whole,
  );

/** A reply's key pegs, or for `null` their empty holes. @param {Setup} setup @param {import("./api.js").Reply | null} reply */
export function keys(setup, reply, size = "") {
  const name = reply && setup.replies.inWords(setup, reply);
  return el(
    "span",
    {
      class: `keys ${size}`,
      role: name && "img",
      "aria-label": name,
      title: name,
      "--across": setup.replies.across(setup),
    },
    setup.replies.keys(setup, reply),
  );
}

/** One letter of a word, on its mark's tile. @param {string} letter @param {string} [mark] */
export const tile = (letter, mark) => el("span", { class: "tile", "data-mark": mark }, letter);

/** @param {string} word @param {string} slots its marks, if it has any @param {string} said the same in words */
export const tiles = (word, slots = "", said = "") =>
  el(
    "span",
    { class: "tiles", role: "img", "aria-label": said ? `${word}: ${said}` : word },
    [...word].map((letter, place) => tile(letter, slots[place])),
  );
