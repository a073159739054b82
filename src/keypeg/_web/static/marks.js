/** The widget for a reply that marks each peg or letter. */

import { announce, button, el } from "./dom.js";
import { keyPeg, keys, peg, pegName, tile, tiles } from "./pegs.js";
import { writing } from "./typing.js";

/** @typedef {import("./api.js").Reply} Reply */
/** @typedef {import("./pegs.js").Setup} Setup */

const MEANINGS = new Map(Object.entries({ "-": "no mark", y: "misplaced", g: "in place" }));
const KEYS = new Map(Object.entries({ g: "g", "+": "g", y: "y", "*": "y", "-": "-" }));

/** @param {string} slots @returns {Reply} */
export function fromSlots(slots) {
  const times = (/** @type {string} */ mark) => slots.split(mark).length - 1;
  return { black: times("g"), white: times("y"), slots };
}

/**
 * The mark of each peg. A reply that has only counts gets its green marks first, then its yellow
 * ones.
 * @param {Setup} setup @param {Reply} reply
 */
const slotsOf = ({ game }, { black, white, slots }) => [
  ...(slots ?? "g".repeat(black) + "y".repeat(white ?? 0))
    .padEnd(game.pegs, "-")
    .slice(0, game.pegs),
];

/** The reply with one mark set, or else changed to the next. @param {Setup} setup @param {Reply} reply @param {number} place @param {string} [mark] */
function marked(setup, reply, place, mark) {
  const [slots, order] = [slotsOf(setup, reply), setup.game.rule.marks];
  const next = mark ?? order.charAt((order.indexOf(slots[place] ?? "") + 1) % order.length);
  return fromSlots(slots.with(place, next).join(""));
}

/** @param {Setup} setup @param {string} mark */
const keyFor = (setup, mark) =>
  mark === "-" ? el("i", { class: "none" }) : keyPeg(setup, mark === "g" ? 0 : 1);

/** Each letter's best mark so far, for the keyboard. @param {Setup} setup @param {import("./api.js").Row[]} rows */
export function bestMarks({ game }, rows) {
  const marked = rows.flatMap(({ guess, slots = "" }) =>
    [...slots].map((mark, place) => ({ letter: [...guess][place], mark })),
  );
  const rank = (/** @type {{mark: string}} */ { mark }) => game.rule.marks.indexOf(mark);
  return new Map(marked.sort((a, b) => rank(a) - rank(b)).map((each) => [each.letter, each.mark]));
}

/** @param {string | undefined} mark */
export const meaningOf = (mark) => MEANINGS.get(mark ?? "");

/** @type {import("./replies.js").Widget} */
export const marks = {
  held: (setup, reply) => fromSlots(slotsOf(setup, reply).join("")),

  inWords: (setup, reply) => slotsOf(setup, reply).map(meaningOf).join(", "),

  keys: (setup, reply) =>
    slotsOf(setup, reply ?? { black: 0, white: 0 }).map((mark) => keyFor(setup, mark)),

  across: (setup) => setup.game.pegs,

  controls(setup, pegs, reply, set) {
    const [green, yellow] = setup.marks ?? ["green (g)", "yellow (y)"];
    const how = `press a peg: once for ${yellow}, misplaced; twice for ${green}, in place`;
    const buttons = slotsOf(setup, reply).map((mark, place) =>
      button(
        [peg(setup, pegs[place] ?? ""), el("span", { class: "keys" }, keyFor(setup, mark))],
        writing(() => set(marked(setup, reply, place))),
        {
          class: "slot",
          key: place,
          "aria-label": `Mark ${place + 1}, ${pegName(setup, pegs[place] ?? "")}: ${meaningOf(mark)}`,
        },
      ),
    );
    return el(
      "fieldset",
      {},
      el("legend", {}, "Marks ", el("small", {}, how)),
      el("div", { class: "marks" }, buttons),
    );
  },

  typed(setup, reply, key, place) {
    const mark = KEYS.get(key.toLowerCase());
    return mark ? marked(setup, reply, place, mark) : null;
  },

  advances: true,

  help: (_setup, free) => `${free("G", "+")}, ${free("Y", "*")} and - mark the pegs in turn`,

  word(setup, row, edit) {
    const [letters, slots] = [[...row.guess], slotsOf(setup, row)];
    if (!edit) return tiles(row.guess, slots.join(""), marks.inWords(setup, row));
    const buttons = slots.map((mark, place) => {
      const name = `Letter ${place + 1}, ${letters[place]}`;
      const press = () => {
        const next = marked(setup, row, place);
        edit.set(next);
        announce(`${name}: ${meaningOf(next.slots?.[place])}`);
      };
      return button(tile(letters[place] ?? "", mark), writing(press), {
        key: place,
        "aria-label": `${name}: ${meaningOf(mark)}`,
      });
    });
    const props = { role: "group", "aria-label": `The tiles of ${edit.name}` };
    return el("span", { class: "tiles", "data-repeats": true, ...props }, buttons);
  },

  numbered: (setup, reply, digit) =>
    digit >= 1 && digit <= setup.game.pegs ? marked(setup, reply, digit - 1) : null,

  prompt: (word) => `Tap the tiles of ${word} to color them.`,

  part: (setup, row) => (setup.hasWords ? marks.word(setup, row) : keys(setup, row, "line")),

  mostParts: 12, // A guess can get hundreds of different replies.
};
