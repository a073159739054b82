/** A game's settings: what they mean, and how rows and colors carry over when they change. */

import { recall } from "./api.js";
import * as links from "./link.js";
import { widgetFor } from "./replies.js";

/** @typedef {import("./api.js").Game} Game */
/** @typedef {{game: string, symbols: string, colors?: string[], marks?: string[]}} Rules keys of a request */
/** @typedef {Rules & {hues?: string[], words?: string[]}} Settings `words` is the list of a game named `OWN_LIST` */
/**
 * @typedef {object} Meaning
 * @property {string} name of the game
 * @property {Settings} settings
 * @property {Partial<Rules>} request
 * @property {Partial<Rules>} spoken the request for reading a typed code, which may name the colors shown
 * @property {string[]} namedHues the hues that the colors' names or labels mean
 * @property {import("./api.js").Reading["most"]} most
 * @property {AbortSignal} signal of the view that shows it
 */
/** @typedef {import("./pegs.js").Setup & Meaning} Chosen */

const DIGITS = "1234567890";
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

/** @param {string[] | undefined} names */
const unlessEmpty = (names) => (names?.length ? names : undefined);

/** How a game looks, with no names of the user's. @param {import("./api.js").Reading} reading @returns {import("./pegs.js").Setup} */
export const setupOf = ({ game, hues, paints, mark_hues }) => ({
  game,
  hasWords: game.noun !== "code",
  replies: widgetFor(game.rule),
  hues,
  paints: new Map(Object.entries(paints)),
  markHues: mark_hues,
});

/** A reading with the writer's own labels as its symbols. @param {import("./api.js").Reading} reading */
export function inOwnLabels(reading) {
  const { game, alphabet, hues, rows } = reading;
  // A picture, such as a fruit, has no paint, so it is its peg's label.
  const labels = [...alphabet].map((label, i) => hues[i]?.match(/^\p{So}$/u)?.[0] ?? label);
  const own = { ...game, symbols: labels.join("") };
  const relabeled = rows.map((row) => ({ ...row, guess: byOrder(game, own, row.guess) }));
  return { ...reading, game: own, rows: relabeled };
}

/** The keys of a request that name a game. @param {Settings} settings */
export const gameKeys = ({ game, symbols, words }) =>
  words ? { words: words.join("\n"), per_slot: true } : { game, symbols };

/** Rejects if the settings are refused. @param {Settings} given @param {AbortSignal} signal @returns {Promise<Chosen>} */
export async function lookUp(given, signal) {
  const [colors, marks, hues] = [given.colors, given.marks, given.hues].map(unlessEmpty);
  const words = given.game === links.OWN_LIST ? given.words : undefined;
  const settings = { game: given.game, symbols: given.symbols, colors, marks, hues, words };
  const request = { ...gameKeys(settings), colors, marks };
  const reading = await recall("read", { ...request, hues }, signal);
  const isRepainted = hues?.every(Boolean) && `${hues}` !== `${reading.hues}`;
  return {
    ...setupOf(reading),
    name: words ? links.OWN_LIST : reading.name,
    settings,
    request,
    spoken: { ...request, colors: colors ?? (isRepainted ? hues : undefined) },
    names: colors,
    marks,
    hues: hues ?? reading.hues,
    namedHues: reading.hues,
    most: reading.most,
    signal,
  };
}

/** The link's game, of pegs or of words. @param {URLSearchParams} link @param {AbortSignal} signal */
export const anyGame = (link, signal) =>
  lookUp(
    {
      game: link.get("game") ?? "4x6",
      symbols: link.get("symbols") ?? "",
      colors: links.list(link, "colors"),
      marks: links.list(link, "marks"),
      hues: link.get("hues")?.split(","),
      words: unlessEmpty(links.list(link, "words")),
    },
    signal,
  );

/** The link's game, for a view that takes only pegs. @param {URLSearchParams} link @param {AbortSignal} signal */
export async function chosenGame(link, signal) {
  const chosen = await anyGame(link, signal);
  if (chosen.hasWords) throw new Error(`${chosen.name} is solved in the Words view`);
  return chosen;
}

/** A link to a game. @param {Settings} settings @param {links.Changes} keys */
export const linkTo = (settings, keys) =>
  links.to({ ...keys, ...linkChanges({ game: "", symbols: "" }, settings) });

/** The changes to the link from one set of settings to another. @param {Settings} from @param {Settings} to @returns {links.Changes} */
export function linkChanges(from, to) {
  const keys = /** @type {const} */ (["game", "symbols", "colors", "marks", "hues", "words"]);
  const changed = keys.filter((key) => `${from[key] ?? ""}` !== `${to[key] ?? ""}`);
  return Object.fromEntries(changed.map((key) => [key, `${to[key] ?? ""}`]));
}

/** Whether most labels are the initials of their colors. @param {Chosen} chosen */
export function hasInitials({ game, hues }) {
  const initials = [...game.symbols].filter((label, i) => hues[i]?.[0] === label.toLowerCase());
  return 2 * initials.length > game.colors;
}

/**
 * The labels, names and hues for another number of colors. The colors that stay keep theirs.
 * @param {Chosen} chosen @param {number} count
 * @returns {Omit<Settings, "game">}
 */
export function resized(chosen, count) {
  const { symbols: own, colors: names, hues: ownHues } = chosen.settings;
  if (!own && !names && !ownHues) return { symbols: "" };
  const labels = [...chosen.game.symbols].slice(0, count);
  const [hues, colors] = [chosen.hues.slice(0, count), names?.slice(0, count)];
  const spare = /^\d+$/.test(labels.join("")) ? DIGITS + LETTERS : LETTERS + DIGITS;
  while (labels.length < count) {
    const taken = [...hues, ...(colors ?? [])];
    const hue = [...chosen.paints.keys()].find((each) => !taken.includes(each)) ?? "";
    const initial = hasInitials(chosen) ? hue.charAt(0).toUpperCase() : "";
    const label = [...initial, ...spare, ..."@$"].find((each) => !labels.includes(each)) ?? "";
    labels.push(label);
    hues.push(hue);
    colors?.push(hue || label);
  }
  return { symbols: labels.join(""), colors, hues };
}

/** A code with each color replaced by the one in the same place of another game's order. @param {Game} from @param {Game} to @param {string} code */
export function byOrder(from, to, code) {
  const [old, labels] = [[...from.symbols], [...to.symbols]];
  return [...code].map((label) => labels[old.indexOf(label)] ?? label).join("");
}

/**
 * A code in another game's labels, or `null` if that game has no such code. New labels for the same
 * number of colors rename them in order. Otherwise each label keeps its meaning.
 * @param {Game} from @param {Game} to @param {string} code
 */
export function carried(from, to, code) {
  const isLost = (/** @type {string} */ label) =>
    from.symbols.includes(label) && !to.symbols.includes(label);
  const old = [...from.symbols];
  if (from.pegs !== to.pegs) return null;
  const isRenamed = from.colors === to.colors ? old.some(isLost) : old.every(isLost);
  if (!isRenamed) return [...code].some(isLost) ? null : code;
  return [...code].some((label) => old.indexOf(label) >= to.colors)
    ? null
    : byOrder(from, to, code);
}
