/** Describing the page. render.js makes the elements. Strings always become text, never markup. */

/** @typedef {Part | string | number | false | null | undefined} Leaf */
/**
 * A child that can change without a new link is a function, which is called at every repaint.
 * @typedef {Leaf | Child[] | (() => Child)} Child
 */
/**
 * Attributes, and also `on...` for listeners, `--...` for style variables, `key` to tell a part
 * from its siblings, and `painted`, which is called with the element after every repaint.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props
 */

/** The description of one element. */
export class Part {
  /** @param {string} tag @param {Props} props @param {Child[]} children */
  constructor(tag, props, children, isSvg = false) {
    this.tag = tag;
    this.props = props;
    this.children = children;
    this.isSvg = isSvg;
    /** Whether a repaint may change it. @type {boolean} */
    this.isLive = "painted" in props || isLive(children);
    const name = /^(a|button|input|select)$/.test(tag) && (props["aria-label"] ?? textOf(children));
    /**
     * An element lives on for as long as its parent has a part with this identity. A control with
     * another name does something else, so it is another element.
     */
    this.identity = `${tag} ${props.key ?? (name || `${props.class ?? ""}`.split(" ")[0])}`;
  }
}

/** @param {Child} child @returns {boolean} */
function isLive(child) {
  if (Array.isArray(child)) return child.some(isLive);
  return child instanceof Part ? child.isLive : typeof child === "function";
}

/** @param {Child} child @returns {string} */
function textOf(child) {
  if (Array.isArray(child)) return child.map(textOf).join("");
  if (child instanceof Part) return textOf(child.children);
  return typeof child === "string" || typeof child === "number" ? `${child}` : "";
}

/** @param {keyof HTMLElementTagNameMap} tag @param {Props} props @param {Child[]} children */
export const el = (tag, props = {}, ...children) => new Part(tag, props, children);

/** @param {string} tag @param {Props} props @param {Child[]} children */
export const svg = (tag, props, ...children) => new Part(tag, props, children, true);

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Props} props */
export const button = (label, onclick, props = {}) =>
  el("button", { type: "button", onclick, ...props }, label);

/** A button that shows only a sign. @param {string} sign @param {string} name @param {() => unknown} onclick @param {Props} [props] */
export const iconButton = (sign, name, onclick, props) =>
  button(sign, onclick, { class: "icon", "aria-label": name, ...props });

/** A remark in small type. @param {Child[]} children */
export const aside = (...children) => el("p", { class: "aside" }, children);

/** @param {Child[]} children */
export const stack = (...children) => el("div", { class: "stack" }, children);

/** On a narrow screen, the second column goes below the first. @param {Child[]} children */
export const twoColumns = (...children) => el("div", { class: "two" }, children);

/** @param {Child[]} children */
export const buttonRow = (...children) => el("div", { class: "buttons" }, children);

/** Says what a change took away, and offers it back. @param {string} said @param {() => unknown} undo @param {() => unknown} dismiss */
export const undoBar = (said, undo, dismiss) =>
  el(
    "div",
    { class: "undo" },
    el("p", { role: "alert" }, said),
    button("Undo", undo, { class: "primary" }),
    iconButton("✕", "Dismiss", dismiss),
  );

/** @param {string} title @param {Child[]} children */
export const card = (title, ...children) => cardOfKind("", title, ...children);

/** @param {string} kind its further classes @param {string} title @param {Child[]} children */
export const cardOfKind = (kind, title, ...children) =>
  el("section", { class: `card ${kind}`, key: title }, el("h2", {}, title), ...children);

/**
 * A table that scrolls sideways on a small screen. Each row's first cell names it.
 * @param {string} name
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
export function table(name, headings, rows, kind = "") {
  const head = el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text)));
  const body = rows.map(([first, ...rest]) =>
    el("tr", {}, el("th", { scope: "row" }, first), ...rest.map((cell) => el("td", {}, cell))),
  );
  return el(
    "div",
    { class: `scroll ${kind}`, tabindex: 0, role: "region", "aria-label": name },
    el("table", {}, el("thead", {}, head), el("tbody", {}, body)),
  );
}

/** @param {string[]} sentences */
export function paragraphs(sentences, kind = "") {
  return sentences.map((text) => el("p", { class: kind }, text));
}

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {unknown} error @param {string} [more] a sentence to follow it */
export function problem(error, more) {
  const text = error instanceof Error ? error.message : `${error}`;
  return el(
    "p",
    { class: "problem", role: "alert" },
    `${capitalized(text)}${/[.?]$/.test(text) ? "" : "."}`,
    more && ` ${more}`,
  );
}

/** Offers text as a file to download. @param {string} name @param {string} text */
export function save(name, text, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Tells a screen reader. @param {string} text */
export function announce(text) {
  document.getElementById("status")?.replaceChildren(text);
}

/** @param {number} value */
export const number = (value) => value.toLocaleString("en-US");

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value */
export function signed(value) {
  return Math.abs(value) <= 0.005
    ? "0.00"
    : `${value > 0 ? "+" : "−"}${Math.abs(value).toFixed(2)}`;
}

/** A number of guesses saved, with "~" before an estimate. @param {number} value @param {boolean} isProven */
export const gain = (value, isProven) => `${isProven ? "" : "~ "}${signed(value)}`;

/** @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  return share > 0.999 && share < 1 ? ">99.9%" : `${Number((100 * share).toFixed(1))}%`;
}

/** 0, 1, ... up to but not including `count`. @param {number} count */
export const range = (count) => Array.from({ length: Math.max(0, count) }, (_, index) => index);
