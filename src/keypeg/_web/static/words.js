/** Words: the next word in Wordle, Nerdle or Jotto. */

import { board, Highlights, row, unusedRows } from "./board.js";
import { el, iconButton, stack, twoColumns } from "./dom.js";
import { reveal } from "./gestures.js";
import * as links from "./link.js";
import { notes } from "./paste.js";
import { wordAdvice } from "./wordadvice.js";
import { WordEditor } from "./wordeditor.js";
import { gameBar, listFold, NO_ROWS, winningRow, wordGame } from "./wordgame.js";
import { reviewFold, wordReview } from "./wordreview.js";

/** @typedef {import("./api.js").Row} Row */
/** @typedef {import("./wordgame.js").WordGame} WordGame */

/** The rows drawn for a game that has no limit, or a high one. */
const USUAL_ROWS = 6;

/**
 * @param {Row[]} rows
 * @param {links.Changes} [more]
 * @param {Parameters<typeof links.go>[1]} [options]
 */
const setRows = (rows, more, options) =>
  links.go({ answer: null, row: null, rows: links.writeRows(rows), ...more }, options);

/**
 * Changes a reply with no history entry, so that Back undoes a whole word and not one tap.
 * @param {Row[]} rows @param {number} index @param {import("./api.js").Reply} reply
 */
const setReply = (rows, index, reply) =>
  setRows(rows.with(index, { ...reply, guess: rows[index]?.guess ?? "" }), {}, { inPlace: true });

/** @param {URLSearchParams} link @param {AbortSignal} signal */
export async function words(link, signal) {
  const game = await wordGame(link, signal);
  const rows = links.readRows(link);
  const isWon = winningRow(game, rows) > 0;
  const editor = wordEditor(game, rows, link.get("draft") ?? "", isWon);
  editor.isClosed = isWon || rows.length >= (game.tries ?? Infinity);
  const highlights = new Highlights();
  const advice = wordAdvice(game, rows, editor, highlights, {
    repair: (next, undo) => setRows(next, {}, { undo }),
    startAgain: () => links.go(NO_ROWS),
  });
  const review = link.has("answer") ? wordReview(game, rows, link.get("answer") ?? "") : null;
  await advice.ifKnown;

  const played = rows.map((each, index) =>
    row(game, index, each, {
      highlights,
      set: (reply) => setReply(rows, index, reply),
      extras: iconButton("✕", `Remove row ${index + 1}`, () => setRows(rows.toSpliced(index, 1)), {
        key: links.writeRows(rows.slice(0, index + 1)),
      }),
    }),
  );
  const used = rows.length + (editor.isClosed ? 0 : 1);
  const unused = unusedRows(game, used, Math.min(game.tries ?? USUAL_ROWS, USUAL_ROWS) - used);
  return [
    el("h1", { class: "roomy" }, "Wordle, Nerdle and Jotto"),
    gameBar(game, rows),
    twoColumns(
      el(
        "div",
        { class: "wordgame" },
        el(
          "div",
          { class: game.game.pegs > 5 ? "with-gist above" : "with-gist" },
          board(game, [played, editor.node, unused]),
          el("section", { class: "gist", "aria-label": "The answer" }, advice.gist),
        ),
        editor.below,
      ),
      stack(
        notes(),
        el("div", { class: "folds" }, listFold(game, rows), reviewFold(game, rows, link)),
        review ?? advice.node,
      ),
    ),
  ];
}

/** A word becomes a row with its last letter, and Backspace takes it back. @param {WordGame} game @param {Row[]} rows @param {string} draft @param {boolean} isWon */
function wordEditor(game, rows, draft, isWon) {
  const last = rows.at(-1);
  const blank = game.replies.held(game, { black: 0, white: 0 });

  function takeBack() {
    if (!last) return;
    const hadReply = links.writeReply(last) !== links.writeReply(blank);
    const undo = hadReply ? `${last.guess} was taken back.` : null;
    setRows(rows.slice(0, -1), { draft: [...last.guess].slice(0, -1).join("") }, { undo });
  }

  /** A digit that is no symbol of the game changes the last reply. @param {string} key */
  function otherKey(key) {
    const reply = last && /^\d$/.test(key) && game.replies.numbered(game, last, Number(key));
    if (reply) setReply(rows, rows.length - 1, reply);
    return Boolean(reply);
  }

  const first = `Type your ${game.game.noun}, or tap the suggestion.`;
  return new WordEditor({
    setup: game,
    rows,
    guess: draft,
    action: null,
    prompt: isWon ? "" : last ? game.replies.prompt(last.guess) : first,
    changed: (typed) => links.note({ draft: typed }),
    submit: async (guess) => {
      setRows([...rows, { guess, ...blank }], { draft: null });
      reveal(".letter-keys");
    },
    takeBack,
    otherKey,
    signal: game.signal,
  });
}
