/**
 * Controls for settings. Each applies its own value, through a handler that may refuse it by
 * throwing. The control then says why, and a box or a menu goes back to the value in force.
 */

import { el, number, problem } from "./dom.js";
import { act, released, reveal } from "./gestures.js";
import { Slot } from "./later.js";
import { edited } from "./render.js";
import { focusRow } from "./typing.js";

/** @typedef {import("./dom.js").Props} Props */
/** @typedef {Event & {target: HTMLInputElement}} FieldEvent */

/** The menus whose last change came from a key. */
const keyed = new WeakSet();
/** The menus that were opened by a click or a tap. */
const pointed = new WeakSet();

/** @param {FieldEvent} event */
const commit = (event) => event.target.dispatchEvent(new Event("commit"));

/**
 * A handler for `keydown` in a text field. An Enter that completes a composed character does nothing.
 * @param {(event: FieldEvent) => unknown} submit
 */
export const onEnter = (submit) => (/** @type {KeyboardEvent & FieldEvent} */ event) =>
  event.key === "Enter" && !event.isComposing && submit(event);

/** @param {FieldEvent} event */
function commitOnLeaving(event) {
  // A field stays the active element when it is the window that loses the focus.
  if (edited.has(event.target) && document.activeElement !== event.target) commit(event);
}

/**
 * @param {Slot} fault
 * @param {() => unknown} apply
 * @param {() => unknown} [revert]
 */
function attempt(fault, apply, revert) {
  return act(async () => {
    const refusal = await Promise.resolve()
      .then(apply)
      .then(
        () => null,
        (error) => error,
      );
    if (refusal?.name === "AbortError") return;
    await released();
    if (refusal) revert?.();
    if (refusal) reveal("label + .problem");
    if (refusal || fault.content) fault.fill(refusal && problem(refusal, "Nothing was changed."));
  });
}

/** @param {string} label @param {import("./dom.js").Part} control */
export const labelled = (label, control) =>
  el("label", { class: "field", key: label }, el("span", {}, label), control);

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} changed
 */
export function checkbox(label, checked, changed) {
  const fault = new Slot();
  const onchange = (/** @type {FieldEvent} */ { target }) =>
    attempt(
      fault,
      () => changed(target.checked),
      () => Object.assign(target, { checked }),
    );
  const box = el("input", { type: "checkbox", checked, onchange });
  return [el("label", { class: "check", key: label }, box, label), fault.node];
}

/**
 * A closed menu goes through other values as its arrows are pressed or a name is typed. A value for
 * which `waits` is true is then applied only on Enter, or on leaving the menu. With `thenRow`, a
 * choice by mouse gives the focus to the board, since the keys typed next are meant for that.
 * @param {string} name
 * @param {[string, string, Props?][]} options each one's value and text
 * @param {string} chosen
 * @param {(value: string) => unknown} changed
 * @param {{waits?: (value: string) => boolean, thenRow?: boolean, label?: (menu: import("./dom.js").Part) => import("./dom.js").Part}} [more]
 */
export function select(name, options, chosen, changed, more = {}) {
  const fault = new Slot();
  let inForce = chosen; // `chosen` goes stale after a change that does not redraw the page.
  const menu = el(
    "select",
    {
      "aria-label": name,
      value: chosen,
      onkeydown: (event) => {
        if (event.key === "Enter" && edited.has(event.target)) commit(event);
        keyed.add(event.target);
        pointed.delete(event.target);
      },
      onpointerdown: (event) => pointed.add(event.currentTarget),
      onkeyup: (event) => keyed.delete(event.target),
      onchange: (event) => {
        edited.add(event.target);
        if (!(keyed.has(event.target) && more.waits?.(event.target.value))) commit(event);
        if (pointed.delete(event.target) && more.thenRow) focusRow(true);
      },
      onblur: (event) => {
        keyed.delete(event.target);
        commitOnLeaving(event);
      },
      oncommit: (/** @type {FieldEvent} */ { target }) => {
        const { value } = target;
        if (!edited.delete(target) || value === inForce) return;
        attempt(
          fault,
          async () => {
            await changed(value);
            inForce = value;
          },
          () => Object.assign(target, { value: inForce }),
        );
      },
    },
    options.map(([value, text, props]) => el("option", { value, key: value, ...props }, text)),
  );
  return [more.label?.(menu) ?? labelled(name, menu), fault.node];
}

/**
 * A field that is applied on Enter, or on leaving it.
 * @param {string} label
 * @param {string | number | null} value
 * @param {(value: string) => unknown} changed
 * @param {Props} props
 */
export function input(label, value, changed, props = {}) {
  const fault = new Slot();
  const box = el("input", {
    value,
    autocomplete: "off",
    ...props,
    oninput: (event) => edited.add(event.target),
    onkeydown: onEnter(commit),
    onblur: commitOnLeaving,
    oncommit: (/** @type {FieldEvent} */ { target }) => {
      const text = target.value.trim();
      edited.delete(target);
      attempt(fault, () => changed(text));
    },
    painted: (node) => node.setAttribute("aria-invalid", `${Boolean(fault.content)}`),
  });
  return [labelled(label, box), fault.node];
}

/**
 * A field for a whole number. It is a text field, because a number field hides its selection and
 * any text that is no number.
 * @param {string} label
 * @param {number | null} value
 * @param {number} most
 * @param {(value: number | null) => unknown} changed
 * @param {string} [empty] what an empty field means, if it may be empty
 */
export function count(label, value, most, changed, empty) {
  /** @param {string} text */
  function read(text) {
    if (empty && !text) return null;
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new Error(`“${label}” takes a whole number from 1 to ${number(most)}`);
  }
  return input(label, value, (text) => changed(read(text)), {
    class: "count",
    inputmode: "numeric",
    placeholder: empty,
  });
}

/** @param {string} title @param {import("./dom.js").Child[]} children */
export const folded = (title, ...children) =>
  el("details", { key: title }, el("summary", {}, title), ...children);
