/** The widget for a reply that counts the pegs in place, and perhaps the misplaced ones. */

import { capitalized, el, range } from "./dom.js";
import { keyName, keyPeg, keys, tiles } from "./pegs.js";

/** @typedef {import("./pegs.js").Setup} Setup */

const KEYS = new Map(
  Object.entries(/** @type {const} */ ({ b: "black", "+": "black", w: "white", "-": "white" })),
);

/** @param {Setup} setup */
export const hasWhites = (setup) => setup.game.rule.counters.includes("white");

/**
 * A row of radio buttons.
 * @param {string} name
 * @param {import("./dom.js").Child} title
 * @param {string} meaning
 * @param {{text: string | number, label: string, checked: boolean, choose: () => unknown}[]} choices
 */
export function counter(name, title, meaning, choices) {
  const radios = choices.map(({ text, label, checked, choose }) =>
    el(
      "label",
      { title: text === "?" && "Not known" },
      el("input", { type: "radio", name, "aria-label": label, checked, onchange: choose }),
      el("span", {}, text),
    ),
  );
  return el(
    "fieldset",
    {},
    el("legend", {}, title, " ", el("small", {}, meaning)),
    el("div", { class: "segments" }, radios),
  );
}

/** @type {import("./replies.js").Widget} */
export const counts = {
  held: (setup, { black, white }) => ({ black, white: hasWhites(setup) ? white : null }),

  inWords(setup, { black, white }) {
    if (hasWhites(setup))
      return `${black} ${keyName(setup, 0)}, ${white ?? "unknown"} ${keyName(setup, 1)}`;
    return setup.hasWords ? `likeness ${black}` : `${black} ${keyName(setup, 0)}`;
  },

  keys(setup, reply) {
    const { black, white } = reply ?? { black: 0, white: 0 };
    const rest = white === null && hasWhites(setup) ? "unknown" : "none";
    return range(setup.game.pegs).map((i) =>
      i < black + (white ?? 0) ? keyPeg(setup, i < black ? 0 : 1) : el("i", { class: rest }),
    );
  },

  across: (setup) => Math.ceil(setup.game.pegs / 2),

  controls(setup, _pegs, reply, set) {
    const kinds = /** @type {const} */ (["black", "white"]).slice(0, hasWhites(setup) ? 2 : 1);
    return kinds.map((kind, index) =>
      counter(
        kind,
        [keyPeg(setup, index), " ", setup.marks?.[index] ?? capitalized(kind)],
        `right color, ${index ? "wrong" : "right"} place`,
        [...range(setup.game.pegs + 1), ...(index ? [null] : [])].map((count) => ({
          text: count ?? "?",
          label: `${count ?? "Unknown"} ${keyName(setup, index)}`,
          checked: reply[kind] === count,
          choose: () => set({ ...reply, [kind]: count }),
        })),
      ),
    );
  },

  typed(setup, reply, key) {
    const kind = KEYS.get(key.toLowerCase());
    if (!kind || (kind === "white" && !hasWhites(setup))) return null;
    return { ...reply, [kind]: ((reply[kind] ?? 0) + 1) % (setup.game.pegs + 1) };
  },

  advances: false,

  help(setup, free) {
    // B and W make no sense as keys once the user has renamed the key pegs.
    const [black, white] = setup.marks ? ["+", "-"] : [free("B", "+"), free("W", "-")];
    return `${hasWhites(setup) ? `${black} and ${white} add` : `${black} adds`} key pegs`;
  },

  word: (setup, row) => [tiles(row.guess), el("span", {}, counts.inWords(setup, row))],

  numbered: () => null,

  prompt: (word) => `${word} has likeness:`,

  part: (setup, row) =>
    setup.hasWords
      ? el("span", {}, capitalized(counts.inWords(setup, row)))
      : keys(setup, row, "line"),

  mostParts: Infinity,
};
