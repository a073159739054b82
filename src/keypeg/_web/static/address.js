/**
 * The page's place, and its copy in the address bar and the browser's history. Safari throws after
 * 100 writes to the history in 10 seconds, so a long burst of changes is written a little late.
 */

import { stored } from "./storage.js";

/** @typedef {import("./link.js").Place} Place */

/** Up to `BURST` writes are made at once. After that, one is made every `PACE_MS`. */
const [BURST, PACE_MS] = [60, 300];
/** The key in `sessionStorage` of a place that is not yet written, which a reload must not lose. */
const UNWRITTEN = "unwritten";

/** The place in the address bar. An entry with no state came from outside. @returns {Place} */
const written = () => ({ hash: location.hash || "#", memo: history.state ?? { arrived: true } });

const left = stored(() => JSON.parse(sessionStorage.getItem(UNWRITTEN) ?? ""));
/** @type {Place} */
let place = written();
let needsEntry = false;
let timer = 0;
/** The time at which the writes so far would have ended, if each had waited its turn. */
let paidUntil = 0;

export const here = () => place;

/** @param {Place} next @param {boolean} isNewEntry whether Back should lead to the present place */
export function moveTo(next, isNewEntry) {
  place = next;
  needsEntry ||= isNewEntry;
  write();
  dispatchEvent(new Event("noted"));
}

function write() {
  const now = performance.now();
  const wait = paidUntil - now - BURST * PACE_MS;
  if (wait > 0) {
    stored(() => sessionStorage.setItem(UNWRITTEN, JSON.stringify({ at: location.hash, place })));
    clearTimeout(timer);
    timer = setTimeout(write, wait);
    return;
  }
  paidUntil = Math.max(paidUntil, now) + PACE_MS;
  try {
    history[needsEntry ? "pushState" : "replaceState"](place.memo, "", place.hash);
    forgetUnwritten();
  } catch {
    // Older Safaris count the writes of 30 seconds. The page goes on, and tries again.
    paidUntil = now + 2 * BURST * PACE_MS;
    write();
  }
}

function forgetUnwritten() {
  needsEntry = false;
  clearTimeout(timer);
  stored(() => sessionStorage.removeItem(UNWRITTEN));
}

if (left?.at === location.hash && history.state) moveTo(left.place, false);
else forgetUnwritten();

addEventListener("popstate", () => {
  forgetUnwritten();
  place = written();
  dispatchEvent(new Event("moved"));
});
