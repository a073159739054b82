/** Draws the view that the link names, again whenever the link changes. */

import { Refusal } from "./api.js";
import { announce, button, buttonRow, el, problem, undoBar } from "./dom.js";
import { act, dropHeld, released } from "./gestures.js";
import * as links from "./link.js";
import { arrive, keepPlace, placeOf } from "./places.js";
import { play } from "./play.js";
import { practice } from "./practice.js";
import { puzzle } from "./puzzle.js";
import { repaint, show } from "./render.js";
import { solve } from "./solve.js";
import { strategies } from "./strategies.js";
import { terminal } from "./terminal.js";
import { setUpTheme } from "./theme.js";
import { words } from "./words.js";

const VIEWS = new Map(
  Object.entries({ solve, words, play, puzzle, practice, terminal, strategies }),
);
const tabs = [...document.querySelectorAll("nav a")].filter(
  (tab) => tab instanceof HTMLAnchorElement,
);
let drawing = new AbortController();
let drawn = "";
/** Whether the link was drawn. A link that fails is not remembered as its view's last place. */
let isShown = false;

async function draw() {
  drawing.abort();
  drawing = new AbortController();
  const { signal } = drawing;
  isShown = false;
  const isFromOutside = links.memo().arrived;
  const isKnown = links.VERSIONS.includes(links.current().get("v") ?? "1");
  if (isKnown) links.upgrade();
  arrive();
  const name = links.viewName();
  if (name !== drawn) dropHeld();
  drawn = name;
  announce("");
  markTab(name);
  let content;
  let hasFailed = false;
  try {
    const view = VIEWS.get(name);
    if (!isKnown) throw new Error("this link is from a newer keypeg");
    if (!view) throw new Error("this link names a view that keypeg does not have");
    content = await view(links.current(), signal);
  } catch (error) {
    content = failure(name, error);
    hasFailed = true;
  }
  await released();
  if (signal.aborted) return;
  isShown = !hasFailed;
  noteTabs();
  show([el("div", { class: "view stack", key: name }, content), offerUndo]);
  if (isFromOutside) scrollTo(0, 0);
}

/** @param {string} name */
function markTab(name) {
  for (const tab of tabs) {
    tab.removeAttribute("aria-current");
    if (tab.dataset.view !== name) continue;
    tab.setAttribute("aria-current", "page");
    document.title = `${tab.textContent} · keypeg`;
  }
}

/** Each tab leads back to where its view was left. */
function noteTabs() {
  if (isShown) keepPlace();
  for (const tab of tabs) tab.hash = placeOf(tab.dataset.view ?? "").hash;
}

/** @param {string} name @param {unknown} error */
function failure(name, error) {
  const isTemporary = error instanceof Refusal && error.temporary;
  return [
    el("h1", {}, "This cannot be shown"),
    problem(error),
    buttonRow(
      isTemporary && button("Try again", () => act(draw)),
      button("Go back", () => history.back()),
      el("a", { href: links.to({ view: VIEWS.has(name) ? name : "solve" }) }, "Start afresh"),
    ),
  ];
}

function offerUndo() {
  const { undo } = links.memo();
  if (!undo?.link) return null;
  const dismiss = () => {
    links.remember({ undo: null });
    repaint();
  };
  return undoBar(undo.said, links.undo, dismiss);
}

/**
 * Follows a link to a view, and restores the memo that it was left with.
 * @param {MouseEvent} event
 */
function openView(event) {
  const link = event.target instanceof Element && event.target.closest("a[data-view]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  links.visit(placeOf(link.getAttribute("data-view") ?? ""));
}

addEventListener("click", openView);
addEventListener("moved", () => act(draw));
addEventListener("noted", () => isShown && links.viewName() === drawn && noteTabs());
setUpTheme();
act(draw);
