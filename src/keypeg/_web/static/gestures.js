/**
 * One gesture acts once, and on the board that is shown.
 *
 * The second half of a double click is dropped, unless the control is marked `data-repeats`. A quick
 * second Enter is dropped too, unless it is on the very button or link that took the first.
 *
 * While an action or a redraw is under way, input is held. A held click or value is given to its
 * control afterwards, if that is still on the page.
 */

import { isField, isTextField, main } from "./render.js";

const DOUBLE_MS = 500;
const DOUBLE_TAP_PIXELS = 16;
const LONGEST_PRESS_MS = 1500;

/** Each replays one held input. @type {(() => unknown)[]} */
const held = [];
let actions = 0;
let press = Promise.resolve();
let isTouch = false;
let isSecondClick = false;
/** The last press of a control that acts once. @type {MouseEvent | null} */
let firstClick = null;
/** The last Enter or Space, if nothing has been pressed since. @type {KeyboardEvent | null} */
let firstEnter = null;
/** The selector of a result that the user is waiting for. */
let awaited = "";

/** Resolves once the mouse button is up. A change to the page before that would lose the click. */
export const released = () => press;

/**
 * Holds input until `work` is done, and with it any redraw that it starts.
 * @template T
 * @param {() => T | Promise<T>} work
 */
export async function act(work) {
  actions += 1;
  main.setAttribute("aria-busy", "true");
  try {
    return await work();
  } finally {
    await released();
    actions -= 1;
    scrollToResult();
    // A replayed input may start another action, which holds the rest again.
    while (actions === 0 && held.length > 0) held.shift()?.();
    main.setAttribute("aria-busy", `${actions > 0}`);
  }
}

/** Takes a last step once the action under way is done, before any held input. @param {() => unknown} step */
export function afterwards(step) {
  held.unshift(step);
}

/** Forgets the input that is held, when the page that it was meant for will not come. */
export function dropHeld() {
  held.length = 0;
}

/**
 * Scrolls to the result of an action once it is on the page, unless the user has gone on by then.
 * @param {string} selector
 */
export function reveal(selector) {
  awaited = selector;
  scrollToResult();
}

function scrollToResult() {
  if (!awaited || actions > 0) return;
  const result = [...main.querySelectorAll(awaited)].find((each) => each.getClientRects().length);
  if (!result) return;
  result.scrollIntoView({ block: "nearest" });
  if (!result.querySelector(".waiting")) awaited = "";
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {Event} event */
const controlOf = ({ target }) =>
  /** @type {HTMLElement | null} */ (
    target instanceof Element
      ? target.closest("button, input, select, textarea, label, summary, a")
      : null
  );

/** @param {MouseEvent} event */
function isDouble(event) {
  if (!firstClick) return false;
  const isSoon = event.timeStamp - firstClick.timeStamp < DOUBLE_MS;
  const isNear = Math.hypot(event.x - firstClick.x, event.y - firstClick.y) < DOUBLE_TAP_PIXELS;
  // A third click counts as a new one unless it comes quickly. Safari does not count taps, so a tap
  // is judged by its time and its distance from the first.
  return event.detail === 2 || (isSoon && (event.detail > 2 || (isTouch && isNear)));
}

/** @param {MouseEvent} event */
function onMouseDown(event) {
  const control = controlOf(event);
  firstEnter = null;
  isSecondClick = isDouble(event);
  if (isSecondClick) return swallow(event);
  const actsOnce = control && !control.closest("[data-repeats]") && !isTextField(control);
  firstClick = actsOnce ? event : null;
  if (control instanceof HTMLSelectElement) return; // Its menu swallows the `mouseup`.
  press = new Promise((resolve) => {
    addEventListener("mouseup", () => setTimeout(resolve), { once: true });
    setTimeout(resolve, LONGEST_PRESS_MS);
  });
}

/** @param {MouseEvent} event */
function onClick(event) {
  const byPointer = event.detail > 0;
  if (byPointer && isSecondClick) return swallow(event);
  const control = controlOf(event);
  if (!control?.matches("main button, main [type=checkbox], main [type=radio]")) return;
  if (byPointer) control.focus({ preventScroll: true }); // Safari leaves the focus where it was.
  if (actions === 0) return;
  const again = new MouseEvent("click", { bubbles: true, cancelable: true, detail: event.detail });
  held.push(() => control.isConnected && control.dispatchEvent(again));
  swallow(event);
}

/** A field or a menu has a new value; fields.js sends this event. @param {Event} event */
function onCommit(event) {
  if (actions === 0) return;
  const field = /** @type {HTMLElement} */ (event.target);
  held.push(() => field.isConnected && field.dispatchEvent(new Event("commit")));
  swallow(event);
}

/** @param {KeyboardEvent} event */
function isSecondEnter(event) {
  const [control, first] = [controlOf(event), firstEnter];
  const acts = event.key === "Enter" || (event.key === " " && control?.matches("button"));
  firstEnter = acts && !control?.matches("textarea") ? event : null;
  if (!firstEnter) return false;
  if (event.repeat) return true;
  // A button or link may be pressed twice on purpose. A peg of the row may not, since the second
  // Enter would submit the next suggestion unseen.
  const isPressedAgain = control?.matches("a, summary, button:not(.editor .row *)");
  if (!first || (isPressedAgain && first.target === event.target)) return false;
  return actions > 0 || event.timeStamp - first.timeStamp < DOUBLE_MS;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key } = event;
  if (!event.isTrusted || event.ctrlKey || event.metaKey || event.altKey) return;
  if (isSecondEnter(event)) return swallow(event);
  const control = controlOf(event);
  if (actions === 0 || isField(control)) return;
  // Enter and the arrows have their own meaning on a control, unless a peg was typed before them.
  const isOnRow = event.target instanceof Element && event.target.matches(".editor .row *");
  const forBoard = isOnRow || held.length > 0;
  if (!(/^(\S|Backspace)$/u.test(key) || (forBoard && /^(Enter|Arrow\w+)$/.test(key)))) return;
  const again = new KeyboardEvent("keydown", { key, bubbles: true });
  if (!event.repeat) held.push(() => document.activeElement?.dispatchEvent(again));
  swallow(event);
}

const first = { capture: true };
addEventListener("pointerdown", (event) => {
  isTouch = event.pointerType === "touch";
});
addEventListener("input", () => {
  firstEnter = null; // Text can change with no key pressed, as when it is pasted or dictated.
});
for (const type of ["pointerdown", "keydown", "wheel", "popstate"])
  addEventListener(type, () => reveal(""), { capture: true, passive: true });
main.addEventListener("painted", scrollToResult);
addEventListener("mousedown", onMouseDown, first);
addEventListener("click", onClick, first);
addEventListener("commit", onCommit, first);
addEventListener("keydown", onKey, first);
