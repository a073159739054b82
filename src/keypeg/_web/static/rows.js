/** A board of the user's own rows of pegs, which they add, edit and remove. */

import { ask, Refusal } from "./api.js";
import { board, Highlights, row } from "./board.js";
import { button, iconButton } from "./dom.js";
import { Editor } from "./editor.js";
import { afterwards, reveal } from "./gestures.js";
import * as links from "./link.js";
import { withKeyNames } from "./pegs.js";
import { varied } from "./picker.js";
import { recounted } from "./replies.js";
import { carried, linkChanges } from "./settings.js";
import { focusRow } from "./typing.js";

/** @typedef {import("./api.js").Row} Row */
/** @typedef {import("./settings.js").Chosen} Chosen */

const NO_DRAFT = { draft: null, keys: null, edit: null, next_draft: null, next_keys: null };
export const startAgain = () => links.go({ rows: null, ...NO_DRAFT });

/** The changes that open a row for editing. The row being typed waits. @param {number} number */
function beginEdit(number) {
  const { draft = null, keys = null } = { ...Object.fromEntries(links.current()), ...endEdit() };
  return { ...NO_DRAFT, edit: number, next_draft: draft, next_keys: keys };
}

/** The changes that end an edit, if there is one, and bring back the row being typed. @returns {links.Changes} */
function endEdit() {
  const link = links.current();
  if (!link.has("edit")) return {};
  return { ...NO_DRAFT, draft: link.get("next_draft"), keys: link.get("next_keys") };
}

/** @param {Chosen} setup @param {URLSearchParams} link */
export function ownBoard(setup, link) {
  const { signal } = setup;
  const rows = links.readRows(link);
  const index = Math.min((links.whole(link, "edit") || Infinity) - 1, rows.length);
  const edited = rows[index];
  const editor = new Editor({
    setup,
    index,
    signal,
    guess: link.get("draft") ?? edited?.guess ?? "",
    reply: links.readReply(link.get("keys") ?? "") ?? edited ?? { black: 0, white: 0 },
    action: edited ? "Save row" : "Add row",
    more: edited
      ? button("Cancel", () => links.go(endEdit()))
      : rows.length > 0 && button("Clear board", startAgain),
    changed: (draft, reply) => links.note({ draft, keys: links.writeReply(reply) }),
    submit: async (guess, reply) => {
      const next = rows.toSpliced(index, 1, { guess, ...reply });
      const request = { ...setup.request, rows: next.slice(0, index + 1) };
      await ask("read", request, signal).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        if (!error.row || error.row > index) throw new Error(withKeyNames(setup, error.message));
      });
      links.go({ rows: links.writeRows(next), ...NO_DRAFT, ...endEdit() });
      reveal(".editor, .stuck, .solved");
    },
  });
  const highlights = new Highlights();
  /** @type {import("./dom.js").Child[]} */
  const played = rows.map((each, i) =>
    row(setup, i, each, { extras: rowButtons(rows, i), highlights }),
  );
  const node = board(setup, played.toSpliced(index, 1, editor.node));
  return { rows, editor, isEditing: Boolean(edited), highlights, node };
}

/** @param {Row[]} rows @param {number} index */
function rowButtons(rows, index) {
  const [number, content] = [index + 1, links.writeRows(rows.slice(0, index + 1))];
  const remove = () => links.go({ rows: links.writeRows(rows.toSpliced(index, 1)), ...endEdit() });
  const edit = () => {
    links.go(beginEdit(number));
    afterwards(focusRow);
  };
  return [
    iconButton("✎", `Edit row ${number}`, edit, { key: `edit ${content}`, title: "Edit" }),
    iconButton("✕", `Remove row ${number}`, remove, { key: `remove ${content}`, title: "Remove" }),
  ];
}

/** Keeps the rows, and the one being typed, if the next game can have them. @param {Chosen} setup @param {Chosen} next @param {Row[]} rows */
export async function carryRows(setup, next, rows) {
  const [from, to] = [setup.game, next.game];
  if (JSON.stringify(from) === JSON.stringify(to)) return {};
  const { pasted } = links.memo();
  // A game chosen after pasting is meant for that text.
  if (pasted && pasted.text !== "") links.remember({ pasted: { ...pasted, detect: false } });
  const isSameRule = from.rule.key === to.rule.key;
  const told = isSameRule
    ? { rows, loss: null }
    : await recounted(setup.request, rows, to.rule.key, setup.signal);
  const kept = (told.rows ?? []).flatMap((each) => {
    const guess = carried(from, to, each.guess);
    return guess ? [{ ...each, guess }] : [];
  });
  const fits =
    kept.length === rows.length &&
    (await ask("read", { ...next.request, rows: kept }, setup.signal).then(
      () => true,
      (error) => (error instanceof Refusal && error.row ? false : Promise.reject(error)),
    ));
  if (!fits)
    return { rows: null, ...NO_DRAFT, undo: "The rows do not fit this game, and were removed." };
  const typed = { ...Object.fromEntries(links.current()), ...endEdit() };
  const draft = carried(from, to, `${typed.draft ?? ""}`);
  return {
    rows: links.writeRows(kept),
    ...NO_DRAFT,
    ...(draft ? { draft, keys: isSameRule && (typed.keys ?? null) } : {}),
    undo: told.loss ?? false,
  };
}

/** @param {Chosen} setup @param {Row[]} rows @param {string} undo @param {import("./api.js").BareGame} [game] */
export function repair(setup, rows, undo, game) {
  const settings = game ? linkChanges(setup.settings, varied(setup, game)) : {};
  links.go({ ...settings, rows: links.writeRows(rows), ...endEdit() }, { undo });
}
