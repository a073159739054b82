/** The finished games, kept in this browser. docs/formats.md describes the format. */

import { askToPersist, stored } from "./storage.js";

/** @typedef {{delta: number, luck: number, label: string, proven: boolean}} Mark */
/**
 * @typedef {object} Played
 * @property {string} ended in ISO 8601
 * @property {import("./settings.js").Settings} settings
 * @property {number} seed
 * @property {boolean} adversary
 * @property {string} status
 * @property {import("./api.js").Row[]} rows
 * @property {Mark[] | null} moves one for each row, or `null` until the game is graded
 * @property {number[]} mended the numbers of the rows that were played well on a retry
 * @property {Record<string, string>} [tried] by the number of a row, when its last retry was made
 * @property {string} [reviewed] when its review was last shown, if that was not at its end
 */

const [KEY, FORMAT, VERSION] = ["keypeg-history", "keypeg-history", 2];
/** A review that is shown again within this time is not noted again. */
const SAME_SITTING_MS = 60_000;
export const MOST_BYTES = 5_000_000;

/** The games that the store would not take, by `idOf`. @type {Map<string, Played>} */
const unsaved = new Map();

/**
 * A game is known by its rules and by the seed that is drawn when it starts. However it is
 * relabeled, resumed or played again, it is the same game.
 * @param {Pick<Played, "settings" | "seed" | "adversary">} game
 */
const identityOf = ({ settings, seed, adversary }) => `${settings.game}/${seed}/${adversary}`;

/** Tells records apart. A stored history may have two endings of one game, and both stay. @param {Played} game */
export const idOf = (game) =>
  `${identityOf(game)}/${game.rows.map(({ guess }) => guess).join("/")}`;

/** @typedef {(value: any) => boolean} Test */
/** @type {Test} */
const isText = (value) => typeof value === "string";
/** @type {Test} */
const isFlag = (value) => typeof value === "boolean";
/** @type {Test} */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
/** @type {Test} */
const isTime = (value) => isText(value) && !Number.isNaN(Date.parse(value));
/** @type {(test: Test) => Test} */
const listOf = (test) => (value) => Array.isArray(value) && value.every(test);
/** @type {(test: Test) => Test} */
const optional = (test) => (value) => value == null || test(value);
/** @type {(tests: Record<string, Test>) => Test} */
const having = (tests) => (value) => Object.entries(tests).every(([key, is]) => is(value?.[key]));

const names = optional(listOf(isText));
/** @type {Record<keyof Played, Test>} */
const FIELDS = {
  ended: isTime,
  settings: having({
    game: isText,
    symbols: isText,
    colors: names,
    marks: names,
    hues: names,
    words: names,
  }),
  seed: isCount,
  adversary: isFlag,
  status: isText,
  rows: listOf(
    having({ guess: isText, black: isCount, white: optional(isCount), slots: optional(isText) }),
  ),
  moves: optional(
    listOf(
      having({
        delta: Number.isFinite,
        luck: Number.isFinite,
        label: (value) => isText(value) && /^[a-z]+$/.test(value),
        proven: isFlag,
      }),
    ),
  ),
  mended: listOf(isCount),
  tried: optional((value) => value instanceof Object && Object.values(value).every(isTime)),
  reviewed: optional(isTime),
};

/** Throws, with the cause, unless the whole text can be read. @param {string} text @returns {Played[]} */
export function parse(text) {
  let data;
  try {
    data = JSON.parse(text);
  } catch {
    throw new Error("it is not JSON, or is cut short");
  }
  if (data?.format !== FORMAT || !isCount(data.version) || !data.version)
    throw new Error("it is not a keypeg history");
  if (data.version > VERSION) throw new Error("it is from a newer keypeg");
  if (!Array.isArray(data.games)) throw new Error("it has no list of games");
  for (const [index, game] of data.games.entries()) {
    const place = game?.settings?.words;
    if (isCount(place)) game.settings.words = data.lists?.[place] ?? "missing";
    const [field] = Object.entries(FIELDS).find(([key, is]) => !is(game?.[key])) ?? [];
    const fault = field ?? (game.moves && game.moves.length !== game.rows.length && "moves");
    if (fault) throw new Error(`in game ${index + 1}, “${fault}” is missing or damaged`);
  }
  return data.games;
}

/** The text has the lowest version that holds the games, and each list of words once. @param {Played[]} played */
export function write(played) {
  /** @type {string[]} */
  const joined = [];
  const games = played.map((game) => {
    const list = game.settings.words?.join(",");
    if (list === undefined) return game;
    if (!joined.includes(list)) joined.push(list);
    return { ...game, settings: { ...game.settings, words: joined.indexOf(list) } };
  });
  const lists = joined.length > 0 ? joined.map((list) => list.split(",")) : undefined;
  const isNew = lists || played.some(({ tried, reviewed }) => tried || reviewed);
  return JSON.stringify({ format: FORMAT, version: isNew ? VERSION : 1, lists, games });
}

/** The stored games. A store that cannot be read is never written over. */
function readStore() {
  let text;
  try {
    text = localStorage.getItem(KEY);
  } catch {
    return { games: [], trouble: "This browser blocks storage." };
  }
  try {
    return { games: text === null ? [] : parse(text), trouble: null };
  } catch (error) {
    const cause = error instanceof Error ? error.message : "";
    return { games: [], trouble: `The stored history is left as it is, because ${cause}.` };
  }
}

/** Oldest first, each game once. @param {Played[]} games */
function merged(games) {
  /** @type {Map<string, Played>} */
  const byId = new Map();
  for (const game of games) {
    const old = byId.get(idOf(game));
    const mended = [...new Set([...(old?.mended ?? []), ...game.mended])];
    const times = [old?.tried, game.tried].flatMap((each) => Object.entries(each ?? {}));
    const tried = Object.fromEntries(times.sort(([, a], [, b]) => Date.parse(a) - Date.parse(b)));
    const moves = old?.moves ?? game.moves ?? null;
    const [reviewed] = [old?.reviewed, game.reviewed]
      .flatMap((time) => time ?? [])
      .sort((a, b) => Date.parse(b) - Date.parse(a));
    const seen = { ...(times.length > 0 && { tried }), ...(reviewed && { reviewed }) };
    byId.set(idOf(game), { ...(old ?? game), moves, mended, ...seen });
  }
  return [...byId.values()].sort((a, b) => Date.parse(a.ended) - Date.parse(b.ended));
}

/** Every game. If some could not be stored, `trouble` says why. */
export function load() {
  const { games, trouble } = readStore();
  const isFull = unsaved.size > 0 && "This browser’s storage is full or blocked.";
  return { games: merged([...games, ...unsaved.values()]), trouble: trouble ?? isFull };
}

/**
 * Adds games, or what is new about them. Games that another tab has stored are kept.
 * @param {Played[]} added
 */
export function keep(added) {
  for (const game of merged([...unsaved.values(), ...added])) unsaved.set(idOf(game), game);
  const { games, trouble } = readStore();
  if (trouble) return;
  try {
    localStorage.setItem(KEY, write(merged([...games, ...unsaved.values()])));
    unsaved.clear();
    askToPersist();
  } catch {
    // They stay in `unsaved`, and the next call tries again.
  }
}

/** The record of a game, if it has ended before. @param {Parameters<typeof identityOf>[0]} game */
export const recordOf = (game) =>
  load().games.find((each) => identityOf(each) === identityOf(game));

/**
 * Keeps a game that has just ended. Only a game's first ending is kept, since the player has seen
 * the secret after that.
 * @param {Played} game
 */
export function record(game) {
  if (!recordOf(game)) keep([game]);
}

/** Adds what is new about a game, unless it has been deleted. @param {Played} game @param {Partial<Played>} news */
export function amend(game, news) {
  if (load().games.some((each) => idOf(each) === idOf(game))) keep([{ ...game, ...news }]);
}

/** @param {Played} game @param {import("./api.js").Review} review */
export function keepGrades(game, review) {
  const moves = review.moves.map(({ delta, luck, label, proven }) => ({
    delta,
    luck,
    label,
    proven,
  }));
  if (!game.moves && moves.length === game.rows.length) amend(game, { moves });
}

/** Notes that a game's review, which names the best guesses, is being shown. @param {Played} game */
export function noteReview(game) {
  if (Math.abs(Date.now() - Date.parse(game.reviewed ?? game.ended)) > SAME_SITTING_MS)
    amend(game, { reviewed: new Date().toISOString() });
}

/** @param {Played} game */
export function remove(game) {
  unsaved.delete(idOf(game));
  const { games, trouble } = readStore();
  const others = games.filter((each) => idOf(each) !== idOf(game));
  if (!trouble && others.length < games.length) localStorage.setItem(KEY, write(others));
}

export function clear() {
  unsaved.clear();
  stored(() => localStorage.removeItem(KEY));
}
