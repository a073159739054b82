/** The board's own colors: a menu for each peg, and a field for names of any kind. */

import { el } from "./dom.js";
import { input, select } from "./fields.js";
import { paint, peg } from "./pegs.js";

/** @typedef {import("./settings.js").Chosen} Chosen */

/**
 * The names in a list like "red, navy blue and white", or one with only spaces between them.
 * @param {string} text
 */
export function splitNames(text) {
  const hasCommas = /[,;]/.test(text);
  const parts = text.replace(/\.$/, "").split(/[,;]|\s(?:and|&)\s/i);
  // Without commas, spaces separate the names. The exception is a text like "navy blue and red",
  // where at most two words come before the "and".
  const areNames = hasCommas || (parts.length > 1 && !/\S+\s+\S+\s+\S/.test(parts[0] ?? ""));
  return parts
    .flatMap((part) => (areNames ? part : part.split(/\s/)))
    .map((name) => name.trim())
    .filter(Boolean);
}

/**
 * New colors in the order that keeps each color of the board in its place. The rows name pegs by
 * their places, so they then keep their colors.
 * @template T
 * @param {Chosen} chosen @param {T[]} items a name or a label for each new color @param {string[]}
 * hues the hue of each
 */
export function inPlace(chosen, items, hues) {
  const staying = items.map((_, place) => {
    const [hue, name] = [chosen.hues[place], chosen.names?.[place]];
    const isFirst = hue && chosen.hues.indexOf(hue) === place;
    const byName = items.findIndex((item, i) => item === name && !hues[i]);
    return byName < 0 && isFirst ? hues.indexOf(hue) : byName;
  });
  const others = items.filter((_, index) => !staying.includes(index));
  return staying.map((index) => /** @type {T} */ (index < 0 ? others.shift() : items[index]));
}

/**
 * The names and hues after one peg is given a hue. A peg that had that hue takes the old one in
 * exchange. A name that is no color, such as "cat", is kept.
 * @param {Chosen} chosen @param {number} index @param {string} hue
 */
function repainted(chosen, index, hue) {
  const old = chosen.hues[index] ?? "";
  const symbols = [...chosen.game.symbols];
  const hues = symbols.map((_, i) =>
    i === index ? hue : chosen.hues[i] === hue ? old : (chosen.hues[i] ?? ""),
  );
  const colors = hues.map((each, i) => {
    const name = chosen.request.colors?.[i];
    const isKept = name && name !== symbols[i] && (each === chosen.hues[i] || !chosen.namedHues[i]);
    return isKept ? name : each || (symbols[i] ?? "");
  });
  return { colors, hues };
}

/**
 * @param {Chosen} chosen
 * @param {(colors: string[], hues: string[]) => unknown} changed gets no hues if the names were
 * typed
 */
export function colorControls(chosen, changed) {
  const known = [...chosen.paints.keys()].sort();
  const menus = [...chosen.game.symbols].map((symbol, index) => {
    const own = chosen.hues[index] ?? "";
    const hues = known.includes(own) ? known : [own, ...known];
    return select(
      `The color of peg ${symbol}`,
      hues.map((hue) => [hue, hue || "none", paint(chosen, hue)]),
      own,
      (hue) => {
        const next = repainted(chosen, index, hue);
        return changed(next.colors, next.hues);
      },
      {
        // The arrow keys may pass over another peg's color, which must not take it from that peg.
        waits: (hue) => chosen.hues.includes(hue),
        label: (menu) => el("label", {}, peg(chosen, symbol), menu),
      },
    );
  });
  return [
    el("fieldset", {}, el("legend", {}, "Peg colors"), el("div", { class: "swatches" }, menus)),
    input(
      "Color names",
      chosen.request.colors?.join(", ") ?? "",
      (text) => changed(splitNames(text), []),
      { placeholder: "red, teal, pink, gold", autocapitalize: "none" },
    ),
  ];
}

/** Which peg each name stands for, if the paints do not show it. @param {Chosen} chosen */
export function colorLegend(chosen) {
  const names = chosen.request.colors ?? [];
  const symbols = [...chosen.game.symbols];
  return (
    names.some((name, i) => !chosen.namedHues[i] && name !== symbols[i]) &&
    el(
      "p",
      { class: "color-legend" },
      symbols.map((symbol, i) => el("span", {}, peg(chosen, symbol), names[i])),
    )
  );
}
