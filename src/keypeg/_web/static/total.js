/**
 * The widget for a reply that is one total. The total is held in `white`, and a win is all black.
 */

import { counter } from "./counts.js";
import { el, range } from "./dom.js";
import { select } from "./fields.js";
import { keys, tiles } from "./pegs.js";

/** @typedef {import("./api.js").Reply} Reply */
/** @typedef {import("./pegs.js").Setup} Setup */

/** Every reply, with the win last. @param {Setup} setup @returns {Reply[]} */
const choices = ({ game }) => [
  ...range(game.pegs + 1).map((white) => ({ black: 0, white })),
  { black: game.pegs, white: 0 },
];

/** A reply's place among the choices. @param {Setup} setup @param {Reply} reply */
const placeOf = ({ game }, { black, white }) => (black ? game.pegs + 1 : (white ?? 0));

/** @param {Reply} reply */
const short = ({ black, white }) => (black ? "Win" : `${white}`);

/** @type {import("./replies.js").Widget} */
export const total = {
  held: (setup, reply) => choices(setup)[placeOf(setup, reply)] ?? reply,

  inWords: (_setup, { black, white }) => (black ? "a win" : `${white} in common`),

  keys: (_setup, reply) => el("b", {}, !reply ? "" : reply.black ? "✓" : reply.white),

  across: () => 2,

  controls: (setup, _pegs, reply, set) =>
    counter(
      "total",
      "In common",
      "right color, in any place",
      choices(setup).map((choice, place) => ({
        text: short(choice),
        label: choice.black ? "Win" : total.inWords(setup, choice),
        checked: place === placeOf(setup, reply),
        choose: () => set(choice),
      })),
    ),

  typed(setup, reply, key) {
    const all = choices(setup);
    return (/^[bw+-]$/i.test(key) && all[(placeOf(setup, reply) + 1) % all.length]) || null;
  },

  advances: false,

  help: (_setup, free) => `${free("B", "+")} raises the total`,

  word(setup, row, edit) {
    const letters = tiles(row.guess, row.black ? "g".repeat(row.black) : "");
    if (!edit) return [letters, keys(setup, row)];
    const all = choices(setup);
    return [
      letters,
      select(
        `Letters in common in ${edit.name}`,
        all.map((choice, place) => [`${place}`, short(choice)]),
        `${placeOf(setup, row)}`,
        (place) => edit.set(all[Number(place)] ?? row),
        { label: (menu) => menu, thenRow: true },
      ),
    ];
  },

  numbered: (setup, _reply, digit) => choices(setup).slice(0, -1)[digit] ?? null,

  prompt: (word) => `Set the letters in common beside ${word}.`,

  part: (setup, row) =>
    setup.hasWords ? el("span", {}, total.inWords(setup, row)) : keys(setup, row, "line"),

  mostParts: Infinity,
};
