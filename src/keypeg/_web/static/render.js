/**
 * Makes the page match its description. An element that is described again is changed in place, so
 * it keeps the focus, the text being typed, its scroll position and whether it is unfolded.
 */

import { Part } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

export const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** The fields and menus whose value the user has changed, and the page has not yet applied. */
export const edited = new WeakSet();

/** The part that each element shows now. @type {WeakMap<Node, Part>} */
const parts = new WeakMap();
/** @type {Child} */
let page = null;
/** The calls to make when the repaint is done. @type {(() => unknown)[]} */
const afterwards = [];

/** @param {Child} content */
export function show(content) {
  page = content;
  repaint();
}

/** Shows the present state of the page's live parts. */
export function repaint() {
  const around = ancestors(document.activeElement);
  render(main, page);
  if (around[0]?.isConnected === false) restIn(around);
  main.dispatchEvent(new Event("painted"));
}

/** Makes an element's children match their description. @param {Element} parent @param {Child} content */
export function render(parent, content) {
  updateChildren(parent, content);
  for (const call of afterwards.splice(0)) call();
}

/** @param {Element | null} node @returns {Element[]} */
const ancestors = (node) => (node ? [node, ...ancestors(node.parentElement)] : []);

/**
 * When the focused control is gone, the focus moves to its nearest ancestor. No key acts there, and
 * Tab goes on from there.
 * @param {Element[]} around
 */
function restIn(around) {
  const holder = around.find((each) => each.getClientRects().length > 0);
  if (!(holder instanceof HTMLElement)) return;
  if (!holder.hasAttribute("tabindex")) holder.tabIndex = -1;
  holder.focus({ preventScroll: true });
}

/** @param {Child} child @returns {(Part | string)[]} */
function flattened(child) {
  if (Array.isArray(child)) return child.flatMap(flattened);
  if (typeof child === "function") return flattened(child());
  if (child === false || child == null || child === "") return [];
  return [child instanceof Part ? child : `${child}`];
}

/** @param {Element} parent @param {Child} content */
function updateChildren(parent, content) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const identity = node instanceof Text ? "" : (parts.get(node)?.identity ?? "foreign");
    if (!spare.get(identity)?.push(node)) spare.set(identity, [node]);
  }
  const nodes = flattened(content).map((child) =>
    updated(spare.get(child instanceof Part ? child.identity : "")?.shift(), child),
  );
  const focused = document.activeElement;
  for (const node of [...spare.values()].flat()) {
    if (focused && node.contains(focused)) edited.delete(focused); // Half a value is not applied.
    node.remove();
  }
  let next = parent.firstChild;
  for (const node of nodes) {
    // Moving a node would take the focus from it, so the others move around it.
    if (node === next || node.contains(focused)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {ChildNode | undefined} old @param {Part | string} child @returns {ChildNode} */
function updated(old, child) {
  if (typeof child === "string") {
    if (old && old.nodeValue !== child) old.nodeValue = child;
    return old ?? new Text(child);
  }
  const node = /** @type {HTMLElement} */ (old ?? created(child));
  const before = parts.get(node);
  if (before === child && !child.isLive) return node;
  parts.set(node, child);
  if (before !== child) setProps(node, before?.props ?? {}, child.props);
  updateChildren(node, child.children);
  if (before !== child) setValue(node, child.props);
  const { painted } = child.props;
  if (typeof painted === "function") afterwards.push(() => painted(node));
  return node;
}

/** @param {Part} part */
const created = ({ tag, isSvg }) =>
  isSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);

/** One listener serves every element, and calls the handler that its part has now. @param {Event} event */
function listener(event) {
  const handler = parts.get(/** @type {Node} */ (event.currentTarget))?.props[`on${event.type}`];
  if (typeof handler === "function") handler(event);
}

/** @param {HTMLElement} node @param {Part["props"]} before @param {Part["props"]} props */
function setProps(node, before, props) {
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (value === before[name] || ["key", "painted", "checked"].includes(name)) continue;
    if (name === "value" && isField(node)) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), listener);
    else if (name.startsWith("--")) node.style.setProperty(name, `${value ?? ""}`);
    else if (value === false || value == null) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : `${value}`);
  }
}

/** @param {unknown} node @returns {node is HTMLInputElement | HTMLTextAreaElement} */
export const isTextField = (node) =>
  node instanceof HTMLTextAreaElement || (node instanceof HTMLInputElement && node.type === "text");

/**
 * Whether it keeps every key press from the board.
 * @param {unknown} node @returns {node is HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement}
 */
export const isField = (node) => isTextField(node) || node instanceof HTMLSelectElement;

/** @param {HTMLElement} node @param {Part["props"]} props */
function setValue(node, { value, checked }) {
  if (node instanceof HTMLInputElement && checked !== undefined) node.checked = Boolean(checked);
  const text = `${value ?? ""}`;
  if (!isField(node) || edited.has(node) || node.value === text) return;
  const isSelected =
    isTextField(node) && node === document.activeElement && node.selectionStart === 0;
  node.value = text;
  if (isSelected) node.select();
}
