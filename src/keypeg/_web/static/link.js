/** The page's state is in its link. docs/formats.md describes the format. */

import { here, moveTo } from "./address.js";
import { fromSlots } from "./replies.js";
import { endsOffer, loss, offer, WORK } from "./undo.js";

/** @typedef {import("./api.js").Row} Row */
/** @typedef {Record<string, string | number | boolean | null>} Changes */
/**
 * @typedef {object} Memo state that the browser's history keeps beside a link, so it is not shared
 * with the link
 * @property {{text: string | null, reply: string, detect: boolean | null} | null} [pasted] `text`
 * is `null` if it is too long to keep here
 * @property {import("./answers.js").Asked | null} [asked] the questions about that text, and their answers
 * @property {string[] | null} [notes] what was assumed in reading the pasted text
 * @property {{key: string, count: number} | null} [steps] how many steps are shown, and for which
 * board
 * @property {{key: string, draft: string, answer: string} | null} [puzzle] the answer typed, and the one checked
 * @property {{guesses?: string, answer?: string} | null} [review] what is typed under "Review a game"
 * @property {boolean} [firstTry] whether the guess of a retry was made before any answer was shown
 * @property {boolean} [over] whether the game of Play has ended
 * @property {boolean} [arrived] whether the link came from outside its view, and is not yet drawn
 * @property {import("./undo.js").Offer | null} [undo]
 */
/** @typedef {{hash: string, memo: Memo}} Place */

export const VERSIONS = ["1", "2", "3", "4", "5"];
/** The name of a game whose words are the link's. */
export const OWN_LIST = "own list";
/** The keys that decide which guess is suggested. */
const QUESTION = [
  ...Object.keys(WORK),
  ...["view", "game", "list", "rule", "hard", "symbols", "tries", "consistent", "seed"],
];

/** @param {Place} place */
export const keysOf = (place) => new URLSearchParams(place.hash.slice(1));

export const current = () => keysOf(here());

export const memo = () => here().memo;

export const viewName = () => current().get("view") ?? "solve";

/** The whole address of the page as it is now. */
export const url = () => new URL(here().hash, location.href).href;

/** @param {Changes} changes an empty, false or null value removes its key */
function changed(changes, from = current()) {
  const link = new URLSearchParams({ v: "1", view: "solve", ...Object.fromEntries(from) });
  for (const [key, value] of Object.entries(changes)) {
    if (value === "" || value === false || value === null) link.delete(key);
    else link.set(key, value === true ? "1" : `${value}`);
  }
  return link;
}

/**
 * A link gets the lowest version that can express it, so that older pages can open it.
 * @param {URLSearchParams} link
 */
function versionOf(link) {
  const game = link.get("game") ?? "";
  if (game === OWN_LIST) return "5";
  const isNew = link.get("view") === "words" || link.has("write") || link.has("past");
  if (isNew || /^(wordle|(mini-)?nerdle)/i.test(game)) return "4";
  return /total only|per slot/i.test(game) ? "2" : "1";
}

/** @param {URLSearchParams} link */
function hashOf(link) {
  const keys = new URLSearchParams(link);
  keys.set("v", versionOf(link));
  return `#${keys.toString().replaceAll("%2C", ",")}`;
}

/** The link that has these keys and no others. @param {Changes} keys */
export const to = (keys) => hashOf(changed(keys, new URLSearchParams()));

/**
 * Changes the link, and draws the page again. A change that takes work away can be undone, until
 * the work next changes. A change of view keeps no other key.
 * @param {Changes} changes
 * @param {Omit<Memo, "undo"> & {undo?: string | false | null, inPlace?: boolean}} [more] `undo` says
 * what the change takes away, or is `null` if that is not worth saying; `inPlace` adds no history entry
 */
export function go(changes, { undo, inPlace, ...more } = {}) {
  if ((changes.view ?? viewName()) !== viewName())
    return visit({ hash: to(changes), memo: { ...more, arrived: true } });
  const [before, after, kept] = [changed({}), changed(changes), { ...memo() }];
  const differ = (/** @type {string[]} */ keys) =>
    keys.some((key) => before.get(key) !== after.get(key));
  if (differ(QUESTION)) after.delete("shown");
  if (differ([...Object.keys(WORK), "game"])) delete kept.notes;
  if (before.has("rows") && !after.has("rows")) delete kept.review;
  if (kept.undo && endsOffer(kept.undo, differ)) delete kept.undo;
  const place = { hash: hashOf(after), memo: { ...kept, ...more } };
  const said = undo !== null && (undo || loss(before, after));
  if (said) place.memo.undo = offer(said, here(), place);
  visit(place, inPlace);
}

/** Undoes the change that the Undo bar names, and keeps any later changes. */
export function undo() {
  const { undo: offered, ...rest } = memo();
  if (offered) visit({ hash: hashOf(changed(offered.link)), memo: { ...rest, ...offered.memo } });
}

/** @param {Place} place */
export function visit(place, inPlace = false) {
  moveTo(place, !inPlace && place.hash !== here().hash);
  dispatchEvent(new Event("moved"));
}

/** Updates the link with no history entry and no redraw. @param {Changes} changes */
export function note(changes) {
  const hash = hashOf(changed(changes));
  if (hash !== here().hash) moveTo({ hash, memo: memo() }, false);
}

/** @param {Memo} more */
export function remember(more) {
  moveTo({ hash: here().hash, memo: { ...memo(), ...more } }, false);
}

/** Links of versions 2 and 3 have word games in the Terminal view. They open in Words. */
export function upgrade() {
  const link = current();
  if (viewName() !== "terminal" || !(link.get("rule") || link.get("list"))) return;
  const [name = "", isHard] = link.get("list")?.split(/,? hard mode$/i) ?? [];
  note({ view: "words", list: name, hard: isHard !== undefined, pick: null });
}

/** @param {import("./api.js").Reply} reply */
export const writeReply = (reply) =>
  reply.slots?.replaceAll("-", "n") ?? `${reply.black}-${reply.white ?? "x"}`;

/** @param {string} text */
export function readReply(text) {
  if (/^[gyn]+$/.test(text)) return fromSlots(text.replaceAll("n", "-"));
  const found = /^(\d+)-(\d+|x)$/.exec(text);
  return found && { black: Number(found[1]), white: found[2] === "x" ? null : Number(found[2]) };
}

/** @param {Row[]} rows */
export const writeRows = (rows) => rows.map((row) => `${row.guess}-${writeReply(row)}`).join(",");

/** @param {URLSearchParams} link @returns {Row[]} */
export function readRows(link) {
  return list(link, "rows").map((text, index) => {
    const [, guess, keys] = /^(.+)-(\d+-(?:\d+|x)|[gyn]+)$/u.exec(text) ?? [];
    const reply = readReply(keys ?? "");
    if (!guess || !reply) throw new Error(`row ${index + 1} of this link is damaged`);
    return { guess, ...reply };
  });
}

/** @param {URLSearchParams} link @param {string} key */
export const list = (link, key) => link.get(key)?.split(",").filter(Boolean) ?? [];

/** @param {URLSearchParams} link @param {string} key */
export function whole(link, key) {
  const text = link.get(key);
  if (text && !/^\d{1,15}$/.test(text)) throw new Error(`${key} must be a whole number`);
  return text ? Number(text) : null;
}
