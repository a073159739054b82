/** The offer of Undo: what a change took away, and which later changes end the offer. */

/** @typedef {import("./link.js").Place} Place */
/**
 * @typedef {object} Offer
 * @property {string} said what the change did
 * @property {Record<string, string | null>} link the keys that it changed, as they were before
 * @property {import("./link.js").Memo} memo the same for the memo
 */

/** The keys that list the user's work, and what each one lists. */
export const WORK = { words: "word", rows: "row", guesses: "row" };
/** The keys that give rows their meaning. */
const RULES = ["game", "symbols", "list", "rule"];
/** The keys that have a value for each of the game's colors. */
const LOOKS = ["colors", "hues"];

/** A sentence about the work that a change takes away, if any. @param {URLSearchParams} before @param {URLSearchParams} after */
export function loss(before, after) {
  for (const [key, noun] of Object.entries(WORK)) {
    const [had = 0, has = 0] = [before, after].map((link) => link.get(key)?.split(",").length);
    if (had > has)
      return had - has > 1 ? `${had - has} ${noun}s were removed.` : `1 ${noun} was removed.`;
  }
  return null;
}

/** @param {string} said @param {Place} before @param {Place} after @returns {Offer} */
export function offer(said, before, after) {
  const old = new URLSearchParams(before.hash.slice(1));
  const now = new URLSearchParams(after.hash.slice(1));
  const keys = ["shown", ...old.keys(), ...now.keys()].filter(
    (key) => key === "shown" || old.get(key) !== now.get(key),
  );
  if (RULES.some((key) => keys.includes(key))) keys.push(...RULES, ...LOOKS, "draft", "keys");
  const [was, is] = /** @type {Record<string, unknown>[]} */ ([before.memo, after.memo]);
  const memo = Object.keys({ ...was, ...is })
    .filter((key) => key !== "undo" && key !== "arrived" && was?.[key] !== is?.[key])
    .map((key) => [key, was?.[key] ?? null]);
  return {
    said,
    link: Object.fromEntries(keys.map((key) => [key, old.get(key)])),
    memo: Object.fromEntries(memo),
  };
}

/**
 * Whether a later change ends the offer, because Undo would no longer fit the board or would take
 * that change back too.
 * @param {Offer} offered
 * @param {(keys: string[]) => boolean} differ whether the change is to any of these keys
 */
export function endsOffer({ link = {} }, differ) {
  if (differ([...Object.keys(WORK), "edit"])) return true;
  if (differ(RULES)) return !("game" in link);
  return differ(LOOKS.filter((key) => key in link));
}
