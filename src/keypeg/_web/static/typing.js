/** Which key presses reach the row being written. */

import { isField, main } from "./render.js";

/** The row being written, if the page has one. */
const rowInHand = () => main.querySelector(".editor .row");

/** @param {Element | null} node */
function isOnScreen(node) {
  const box = node?.getBoundingClientRect();
  return Boolean(box && box.bottom > 0 && box.top < innerHeight);
}

/**
 * A field or a menu keeps every key. A label or Backspace reaches a board that is in sight, or any
 * board if the focus is nowhere else. Enter and the arrows reach only a board that is in sight, and
 * only if the focus is on its row or nowhere.
 * @param {(key: string, from: {isOnRow: boolean, repeat: boolean}) => boolean} press says whether it used the key
 * @param {AbortSignal} signal
 */
export function listenForKeys(press, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, target, repeat } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(target instanceof Element) || isField(target)) return;
    const isNowhere = target.matches("body, main, .view");
    const isOnRow = target.matches(
      key === "Enter" ? ".editor .row *, .editor [type=radio]" : ".editor .row *",
    );
    const isInSight = isOnScreen(main.querySelector(".editor") ?? main.querySelector(".board"));
    const reaches = /^(\S|Backspace)$/u.test(key)
      ? isInSight || isNowhere || isOnRow
      : isInSight && (isOnRow || isNowhere);
    if (reaches && press(key, { isOnRow, repeat })) event.preventDefault();
  }
  document.addEventListener("keydown", onKey, { signal });
}

/** Gives the focus to the row being written. */
export function focusRow(preventScroll = false) {
  const cursor = rowInHand()?.querySelector("[tabindex='0']");
  if (!(cursor instanceof HTMLElement)) return;
  cursor.focus({ preventScroll: true });
  if (!preventScroll) cursor.scrollIntoView({ block: "nearest" });
}

/**
 * A handler for a button that writes on the board. After a click or a tap the focus goes to the row,
 * so that Enter submits it and does not press the button again.
 * @param {() => unknown} write
 */
export const writing = (write) => (/** @type {MouseEvent} */ event) => {
  write();
  if (event.detail === 0) return;
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur(); // There may be no row left.
  focusRow(true);
};

/** The symbol that a key stands for, in either case. @param {string[]} symbols @param {string} key */
export const symbolFor = (symbols, key) =>
  [key, key.toUpperCase(), key.toLowerCase()].find((symbol) => symbols.includes(symbol));
