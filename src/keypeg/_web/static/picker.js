/** Choosing a game. */

import { colorControls, colorLegend, inPlace, splitNames } from "./colors.js";
import { aside, el, stack } from "./dom.js";
import { checkbox, count, folded, input, select } from "./fields.js";
import * as links from "./link.js";
import { colorName, hueOf } from "./pegs.js";
import { carried, hasInitials, linkChanges, lookUp, resized } from "./settings.js";

/** @typedef {import("./settings.js").Chosen} Chosen */
/** @typedef {import("./settings.js").Settings} Settings */
/** @typedef {import("./api.js").Game} Game */
/**
 * Gives the changes to the link that take a view's work into another game, and `undo` if it has its
 * own words for what is lost. It may refuse the game by throwing.
 * @typedef {(next: Chosen) => Promise<links.Changes & {undo?: string | false}>} Carry
 */
/** @typedef {(changes: Partial<Settings>) => Promise<void>} Apply */

/** @type {[string, string][]} */
const GAMES = [
  ["3x5", "Easy: 3 pegs, 5 colors"],
  ["4x6", "Classic: 4 pegs, 6 colors"],
  ["5x8", "Super: 5 pegs, 8 colors"],
  ["6x9", "Mega: 6 pegs, 9 colors"],
  ["7x10", "Ultra: 7 pegs, 10 colors"],
  ["4x10 no repeats", "Bulls and Cows"],
  ["3x10", "Lock: 3 digits"],
];

/** @type {[string, string][]} */
export const WORD_GAMES = [
  ["wordle", "Wordle"],
  ["nerdle", "Nerdle"],
  ["mini-nerdle", "Mini Nerdle"],
];

/**
 * For each rule: its checkbox's label, its words in a game's name, the key of the game that it
 * sets, and that key's value when the rule is on.
 */
export const RULES = /** @type {const} */ ([
  { label: "No repeats", words: "no repeats", key: "repeats", on: false },
  { label: "No leading zero", words: "no leading zero", key: "leading_zero", on: false },
  { label: "Black pegs only", words: "black only", key: "black_only", on: true },
  { label: "Total only", words: "total only", key: "total_only", on: true },
  { label: "A mark for each peg", words: "per slot", key: "per_slot", on: true },
]);
/** A game has one rule for replies, so choosing one clears the others. */
const USUAL_REPLIES = { black_only: false, total_only: false, per_slot: false };
const USUAL_LOOKS = { symbols: "", colors: undefined, hues: undefined };

/** @param {Game} game */
function nameOf(game) {
  const rules = RULES.filter(({ key, on }) => game[key] === on).map(({ words }) => words);
  return [`${game.pegs}x${game.colors}`, ...rules].join(" ");
}

/** The pegs of the link's rows, and of the row being written. */
function pegsPlayed() {
  const link = links.current();
  const guesses = [
    ...links.readRows(link).map(({ guess }) => guess),
    ...links.list(link, "guesses"),
  ];
  return [...new Set([...guesses, link.get("draft") ?? ""].join("").replace(/[ _]/g, ""))];
}

/** A sentence about the pegs played whose color the next settings change. @param {Chosen} chosen @param {Chosen} next */
function recoloring(chosen, next) {
  if (chosen.game.pegs !== next.game.pegs) return false;
  const changes = pegsPlayed().flatMap((symbol) => {
    const same = carried(chosen.game, next.game, symbol) ?? "";
    const [was, is] = [colorName(chosen, symbol), colorName(next, same)];
    return was && is && hueOf(chosen, symbol) !== hueOf(next, same) ? `${was} is now ${is}` : [];
  });
  return changes.length > 0 && `In your rows, ${changes.join(", ")}.`;
}

/**
 * Goes to other settings, unless they are refused. If any work is lost, Undo is offered.
 * @param {Chosen} chosen @param {Carry} carry @param {Partial<Settings>} changes
 */
async function change(chosen, carry, changes) {
  const next = await lookUp({ ...chosen.settings, ...changes }, chosen.signal);
  const { undo, ...work } = await carry(next);
  const isPlain = !next.settings.symbols && !next.names && !next.settings.hues;
  const hadOwn = chosen.names || hasInitials(chosen) || chosen.spoken.colors;
  // A color chosen from a peg's own menu needs no remark.
  const said =
    (hadOwn && isPlain && "Your own colors were removed.") ||
    (!changes.hues?.length && recoloring(chosen, next));
  links.go({ ...linkChanges(chosen.settings, next.settings), ...work }, { undo: undo || said });
}

/**
 * The settings for a game that differs from the chosen one.
 * @param {Chosen} chosen @param {Partial<Game>} changes
 * @param {Omit<Settings, "game">} [looks] by default, the colors that stay look the same
 */
export function varied(chosen, changes, looks) {
  const game = { ...chosen.game, ...changes };
  const own = looks ?? (game.colors === chosen.game.colors ? null : resized(chosen, game.colors));
  if (own && !own.symbols.includes("0")) game.leading_zero = true;
  return { ...chosen.settings, ...own, game: nameOf(game) };
}

/**
 * @param {Chosen} chosen
 * @param {Carry} carry
 * @param {{controls?: import("./dom.js").Child, folds?: import("./dom.js").Child, games?: [string, string][], isAtBoard?: boolean}} [more]
 */
export function picker(chosen, carry, more = {}) {
  /** @type {Apply} */
  const apply = (changes) => change(chosen, carry, changes);

  /** @param {string} name */
  async function choose(name) {
    const usual = await lookUp({ game: name, symbols: "" }, chosen.signal);
    if (usual.hasWords) return apply({ game: name, ...USUAL_LOOKS, marks: undefined });
    return apply({ game: name, ...(usual.game.colors === chosen.game.colors ? {} : USUAL_LOOKS) });
  }

  const listed = [...GAMES, ...(more.games ?? [])];
  const current = chosen.hasWords ? chosen.name.replace(" hard mode", "") : chosen.name;
  const label = chosen.settings.words ? "Your list" : `Custom: ${current}`;
  if (!listed.some(([name]) => name === current)) listed.push([current, label]);
  const folds = !chosen.hasWords && [rulesFold(chosen, apply), colorsFold(chosen, apply)];
  return el(
    "section",
    { class: "picker", "aria-label": "The game" },
    el(
      "div",
      { class: "controls" },
      select("Game", listed, current, choose, { thenRow: more.isAtBoard }),
      more.controls,
    ),
    colorLegend(chosen),
    el("div", { class: "folds" }, folds, more.folds),
  );
}

/** @param {Chosen} chosen @param {Apply} apply */
function rulesFold(chosen, apply) {
  const { game, most } = chosen;
  const vary = (/** @type {Partial<Game>} */ changes) => apply(varied(chosen, changes));
  const relabel = async (/** @type {string} */ text) => apply(await withLabels(chosen, text));
  return folded(
    "Custom board and rules",
    el(
      "div",
      { class: "controls" },
      count("Pegs", game.pegs, most.pegs, (pegs) => pegs && vary({ pegs })),
      count("Colors", game.colors, most.colors, (colors) => colors && vary({ colors })),
      input("Labels", game.symbols, relabel, { class: "wide", autocapitalize: "characters" }),
      RULES.filter(({ key }) => key !== "leading_zero" || game.symbols.includes("0")).map(
        ({ label, key, on }) =>
          checkbox(label, game[key] === on, (ticked) =>
            vary({ ...(key in USUAL_REPLIES && USUAL_REPLIES), [key]: ticked === on }),
          ),
      ),
    ),
    aside(
      "Give one character for each color in Labels. If they are the initials of colors, like RGBYWK, the pegs get those colors (K is black).",
    ),
  );
}

/** @param {Chosen} chosen @param {Apply} apply */
const colorsFold = (chosen, apply) =>
  folded(
    "Your own colors and key pegs",
    stack(
      colorControls(chosen, async (names, hues) => apply(await withColors(chosen, names, hues))),
      input(
        "Key peg names",
        chosen.marks?.join(", ") ?? "",
        (text) => apply({ marks: splitNames(text) }),
        { placeholder: "black, white", autocapitalize: "none" },
      ),
    ),
  );

/**
 * The settings for typed labels. The game gets one color for each label. Once pegs have been played,
 * the colors that stay keep their places.
 * @param {Chosen} chosen @param {string} text
 */
async function withLabels(chosen, text) {
  const symbols = text.replace(/[\s,]|\p{Variation_Selector}/gu, "");
  const colors = [...symbols].length || chosen.game.colors;
  const bare = await lookUp({ game: `1x${colors}`, symbols }, chosen.signal);
  const keepsPaints = colors === chosen.game.colors && (chosen.names || !hasInitials(bare));
  if (keepsPaints) return varied(chosen, { colors }, { symbols });
  const needsOrder = hasInitials(bare) && pegsPlayed().length > 0;
  const labels = needsOrder ? inPlace(chosen, [...symbols], bare.hues).join("") : symbols;
  return varied(chosen, { colors }, { ...USUAL_LOOKS, symbols: labels });
}

/**
 * The settings for new colors. The game gets one color for each name, ordered as in `withLabels`.
 * @param {Chosen} chosen @param {string[]} names @param {string[]} hues empty if the names were typed
 */
async function withColors(chosen, names, hues) {
  const bare = { game: `1x${names.length}`, symbols: "", colors: names };
  const needsOrder = names.length > 0 && hues.length === 0 && pegsPlayed().length > 0;
  const colors = needsOrder
    ? inPlace(chosen, names, (await lookUp(bare, chosen.signal)).hues)
    : names;
  if (colors.length === chosen.game.colors || colors.length === 0) return { colors, hues };
  return varied(chosen, { colors: colors.length }, { symbols: "", colors, hues });
}
