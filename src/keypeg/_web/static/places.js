/**
 * Where each view was left. Each browser tab has its own places. The latest places are also
 * shared between tabs, so that a new tab or an icon on a home screen can start from them.
 */

import { here, moveTo } from "./address.js";
import { el } from "./dom.js";
import * as links from "./link.js";
import { stored } from "./storage.js";
import { offer, WORK } from "./undo.js";

/** @typedef {{last: string, views: Record<string, links.Place>}} Places */

const [KEY, VERSION] = ["keypeg-places", 1];

/** @param {() => Storage} store @returns {Places} */
function read(store) {
  const found = stored(() => JSON.parse(store().getItem(KEY) ?? ""));
  const views = Object.entries(found?.version === VERSION ? (found.views ?? {}) : {}).filter(
    ([, place]) => /^#/.test(place?.hash) && place.memo instanceof Object,
  );
  return { last: `${found?.last}`, views: Object.fromEntries(views) };
}

/** Whether the user has begun something there, and not finished it. @param {links.Place} place */
function isInProgress(place) {
  const link = links.keysOf(place);
  if (link.get("view") === "practice" || place.memo.over) return false;
  if (link.get("view") === "puzzle" && !link.has("write")) return Boolean(place.memo.puzzle?.draft);
  return Object.keys(WORK).some((key) => link.has(key));
}

const [own, latest] = [read(() => sessionStorage), read(() => localStorage)];
const { puzzle } = latest.views;
const day = puzzle && links.keysOf(puzzle).get("day");
// A new visit opens today's puzzle, unless an answer to an earlier day's is half written.
if (day && day !== new Date().toISOString().slice(0, 10)) {
  const { draft, answer } = puzzle.memo.puzzle ?? {};
  if (!draft || draft === answer) latest.views.puzzle = { hash: "#view=puzzle", memo: {} };
}
const views = { ...latest.views, ...own.views };

/** @param {string} view @returns {links.Place} */
export const placeOf = (view) => views[view] ?? { hash: links.to({ view }), memo: {} };

/** A link that leads to a view as its tab does. @param {string} view @param {string} text */
export const viewLink = (view, text) =>
  el("a", { href: placeOf(view).hash, "data-view": view }, text);

/** Makes the present place the one that its tab leads to. */
export function keepPlace() {
  const [last, link] = [links.viewName(), links.current()];
  // A retry and a past game are reached from the list, so the tab leads to the list.
  const place =
    last === "practice"
      ? { hash: links.to({ view: last, only: link.get("only") }), memo: {} }
      : here();
  views[last] = place;
  for (const store of [() => sessionStorage, () => localStorage]) {
    const all = { version: VERSION, last, views: { ...read(store).views, [last]: place } };
    stored(() => store().setItem(KEY, JSON.stringify(all)));
  }
}

/**
 * An address with no link leads back to the last place. Any other link from outside replaces
 * its view's last place, so Undo is offered if a game was in progress there.
 */
export function arrive() {
  const { arrived, ...memo } = links.memo();
  if (!arrived) return;
  const { hash } = here();
  const last = views[own.views[own.last] ? own.last : latest.last];
  if (hash === "#" && last) return moveTo(last, false);
  const [left, link] = [views[links.viewName()], links.current()];
  const isKept = (/** @type {string} */ key) => {
    const old = left && links.keysOf(left).get(key);
    return !old || `${link.get(key)},`.startsWith(`${old},`);
  };
  if (left && isInProgress(left) && ![...Object.keys(WORK), "seed"].every(isKept))
    memo.undo = offer("This replaced your game in progress.", left, { hash, memo });
  moveTo({ hash, memo }, false);
}
