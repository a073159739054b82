/** The box for pasting a board or a list of words. Its text is kept in the link's memo. */

import { afterReading, afterRefusal, amended, askedAbout, openIn, requestOf } from "./answers.js";
import { ask, Refusal } from "./api.js";
import { announce, button, el, paragraphs, problem, stack } from "./dom.js";
import { checkbox, count, folded, labelled, select } from "./fields.js";
import { act, reveal } from "./gestures.js";
import { Slot } from "./later.js";
import * as links from "./link.js";
import { RULES } from "./picker.js";
import { NEXT_QUESTION, progress, questionsView } from "./questions.js";
import { edited, main, repaint } from "./render.js";
import { LIKENESS } from "./replies.js";
import { inOwnLabels } from "./settings.js";
import { stored } from "./storage.js";

/** @typedef {{game?: string, colors?: string[], marks?: string[], reply?: string | null}} Rules */
/** @typedef {import("./api.js").Reading} Reading */
/** @typedef {import("./answers.js").Asked} Asked */
/** @typedef {{reading: Reading, request: Rules, note?: string | false}} Found a reading, the request that gave it, and a note to follow the reader's own */

/** A longer text, such as a dictionary, would be copied into the history at every change. */
const MOST_IN_HISTORY = 20_000;
const LONG_TEXT = "long text";
/** The last long text. The browser's tab keeps it over a reload. */
let longText = stored(() => sessionStorage.getItem(LONG_TEXT)) ?? "";
/** The boxes that have been drawn. */
const seen = new WeakSet();

function pasted() {
  const kept = links.memo().pasted ?? { text: "", reply: "", detect: null };
  return { ...kept, text: kept.text ?? longText };
}

/** @param {Partial<ReturnType<typeof pasted>>} changes */
function keep(changes) {
  const { text, ...options } = { ...pasted(), ...changes };
  const isLong = text.length > MOST_IN_HISTORY;
  if (isLong) {
    longText = text;
    stored(() => sessionStorage.setItem(LONG_TEXT, text));
  }
  links.remember({ pasted: { ...options, text: isLong ? null : text } });
}

/** Whether questions were asked about the text. */
export const hasQuestions = () => askedAbout(pasted().text).entries.length > 0;

/** Gives the focus to a question, and brings it into sight. @param {string} selector */
function goToQuestion(selector, shown = selector) {
  const question = main.querySelector(selector);
  question?.parentElement?.closest("details")?.setAttribute("open", "");
  question?.querySelector("summary")?.focus({ preventScroll: true });
  reveal(shown);
}

/** What was assumed in reading the text, shown until the board changes. */
export function notes() {
  const said = links.memo().notes;
  const change = () =>
    said && hasQuestions() && button("Change your answers", () => goToQuestion(".question"));
  return (
    said && said.length > 0 && el("div", { class: "notes", role: "note" }, paragraphs(said), change)
  );
}

/**
 * Tries two ways to read a text. If both are refused, the questions to ask are those of the way
 * that leaves fewer lines unread, or else of the first.
 * @template T
 * @param {() => Promise<T>} first @param {() => Promise<T>} second
 */
function either(first, second) {
  const unread = (/** @type {Refusal} */ { questions }) =>
    questions.length > 0
      ? questions.filter(({ kind }) => kind === "line").flatMap(({ places }) => places).length
      : Infinity;
  return first().catch((error) => {
    unlessRefused(error);
    return second().catch((other) => {
      unlessRefused(other);
      throw unread(other) < unread(error) ? other : error;
    });
  });
}

/**
 * Gives `null` if the request was refused for good, and throws any other error on.
 * @param {unknown} error
 */
function unlessRefused(error) {
  if (!(error instanceof Refusal) || error.temporary) throw error;
  return null;
}

/** The box for a board of pegs. @param {import("./settings.js").Chosen} chosen */
export function pasteBoard(chosen) {
  /** @param {Rules} request @param {object} [more] @param {string | false} [note] @returns {Promise<Found>} */
  async function readWith(request, more, note) {
    const reading = await ask("read", { ...more, ...request }, chosen.signal);
    return { reading, request, note };
  }

  /**
   * Lets the reader work out the game from the text. The rules that are ticked are kept, unless the
   * text can only be read without them.
   * @param {Rules} given
   */
  async function detect(given) {
    const request = { marks: chosen.marks, ...given };
    // A user who says what two numbers mean has replies that are counts, and not marks.
    const kept = RULES.filter(({ key }) => !(request.reply && key === "per_slot"));
    const ticked = kept.filter(({ key, on }) => chosen.game[key] === on);
    if (ticked.length === 0) return readWith(request);
    const labels = ticked.map(({ label }) => `“${label}”`).join(" and ");
    const flags = Object.fromEntries(ticked.map(({ words }) => [words.replaceAll(" ", "_"), true]));
    async function ruled() {
      const found = await readWith(request, flags, `Kept from your settings: ${labels}.`);
      return found.reading.game.noun === "code" ? found : { ...found, note: false };
    }
    const note = `The text does not fit ${labels}, so it is read without.`;
    return either(/** @type {() => Promise<Found>} */ (ruled), () => readWith(request, {}, note));
  }

  /**
   * Reads the text as this board's game or as a game that it tells, as the user has chosen. If they
   * have not chosen and the board has their own colors, it is tried first.
   * @param {Rules} remedies
   */
  async function read(remedies) {
    const given = { reply: pasted().reply || null, ...remedies };
    const wish = pasted().detect;
    if (wish ?? !chosen.names) return detect(given);
    // The names and labels of this board's colors would not fit another game.
    const own = { ...(given.game ? { marks: chosen.marks } : chosen.spoken), ...given };
    if (wish === false) return readWith(own);
    return either(
      () => readWith(own),
      () => detect(given),
    );
  }

  return folded(
    "Paste a board, a table or a lock puzzle",
    pasteBox(
      "Text",
      "red red green green: 1 black\n1344 0 1\n682 One number is correct and well placed",
      read,
      select(
        "Two numbers mean",
        [
          ["", "as the text says"],
          ["black-white", "black, white"],
          ["white-black", "white, black"],
          ["black-total", "black, total"],
        ],
        pasted().reply,
        (reply) => keep({ reply }),
      ),
      checkbox("Tell the game from the text", pasted().detect ?? !chosen.names, (detect) =>
        keep({ detect }),
      ),
    ),
  );
}

/**
 * The box for a list of words, or for a screen or rows that have some.
 * @param {string} label
 * @param {string} example
 * @param {{rule: object, game?: object}} keys of a request: those that choose the rule, and those of
 * a game that keeps its list if the text has only rows
 * @param {AbortSignal} signal
 * @param {import("./dom.js").Child[]} options
 */
export function pasteWords(label, example, { rule, game }, signal, ...options) {
  const length = () => links.whole(links.current(), "length");

  /** @param {Rules & {text: string}} given */
  async function read(given) {
    // A dictionary has entries like "Aaron's" that no board has, so it is read as a list alone.
    const isDictionary = length() && !/\S[ \t]+\S|[=>:]/.test(given.text);
    const input = isDictionary ? { words: given.text } : given;
    const alone = ask("read", { ...rule, length: length(), ...input }, signal);
    const read = await alone.catch((error) => unlessRefused(error) ?? error.read);
    const inGame = () => ask("read", { ...game, ...given }, signal);
    const reading = await (game && !read?.game.words.length ? either(inGame, () => alone) : alone);
    if (reading.game.noun === "code") throw new Error("the text has no list of words");
    return { reading, request: {} };
  }

  const changed = (/** @type {number | null} */ value) => links.note({ length: value });
  return pasteBox(
    label,
    example,
    read,
    options,
    count("Word length", length(), 20, changed, "any"),
  );
}

/**
 * @param {string} label
 * @param {string} example
 * @param {(request: Rules & {text: string}) => Promise<Found>} read
 * @param {import("./dom.js").Child[]} options
 */
function pasteBox(label, example, read, ...options) {
  const fault = new Slot();

  /**
   * @param {Rules} remedies those that have been chosen since "Read it" was pressed
   * @param {Asked} asked
   * @param {boolean} staysOpen whether the box stays in sight once the text is read
   */
  async function attempt(remedies, asked = askedAbout(pasted().text), staysOpen = false) {
    try {
      if (!pasted().text.trim()) throw new Error("there is no text to read yet");
      const found = await read({ text: pasted().text, ...requestOf(asked), ...remedies });
      open(found, afterReading(asked, found.reading));
      if (!staysOpen) foldAway();
    } catch (error) {
      if (error instanceof Refusal && error.questions.length > 0) {
        const next = afterRefusal(asked, error);
        links.remember({ asked: next });
        fault.fill(null);
        announce(progress(next));
        // The first time, the marked text is what the user needs to see.
        return goToQuestion(NEXT_QUESTION, asked.entries.length > 0 ? NEXT_QUESTION : ".questions");
      }
      if (asked.entries.length > 0) links.remember({ asked });
      const offered = error instanceof Refusal ? error.remedies : [];
      const follow = (/** @type {Rules} */ more) => act(() => attempt({ ...remedies, ...more }));
      fault.fill([problem(error), offers(offered, follow)]);
      reveal("#paste-fault");
    }
  }

  /** @type {import("./questions.js").Answerer} */
  function answer(entries, choose) {
    const before = askedAbout(pasted().text);
    const after = amended(before, entries, (entry) => ({ answer: choose(entry) }));
    return act(() => attempt({}, after, openIn(before).length === 0));
  }

  return stack(
    labelled(label, textArea(example, fault)),
    el(
      "div",
      { class: "controls" },
      button("Read it", () => act(() => attempt({})), { class: "primary" }),
      options,
    ),
    el("div", { id: "paste-fault", class: "stack", tabindex: -1 }, fault.node),
    () => questionsView(pasted().text, askedAbout(pasted().text), answer),
  );
}

/** @param {string} example @param {Slot} fault */
const textArea = (example, fault) =>
  el("textarea", {
    rows: 6,
    value: pasted().text,
    placeholder: example,
    spellcheck: "false",
    autocapitalize: "none",
    "aria-describedby": "paste-fault",
    oninput: ({ target }) => {
      edited.add(target);
      keep({ text: target.value });
      repaint();
    },
    onblur: ({ target }) => edited.delete(target),
    painted: (node) => {
      // After a reload, the box unfolds if it still has open questions.
      if (!seen.has(node) && openIn(askedAbout(pasted().text)).length > 0)
        node.closest("details")?.setAttribute("open", "");
      seen.add(node);
      node.setAttribute("aria-invalid", `${Boolean(fault.content)}`);
    },
  });

/** Folds the box once its text is read, and brings the board into sight. */
function foldAway() {
  const fold = main.querySelector("#paste-fault")?.closest("details");
  if (fold?.querySelector(".questions:focus-within")) fold.querySelector("summary")?.focus();
  fold?.removeAttribute("open");
  reveal(".peek, .wordgame, .screen, .two .board");
}

/**
 * A button for each remedy.
 * @param {import("./api.js").Remedy[]} remedies
 * @param {(request: Rules) => unknown} follow
 */
function offers(remedies, follow) {
  if (remedies.length === 0) return null;
  const question = "Read it again with:";
  return el(
    "div",
    { class: "buttons", role: "group", "aria-label": question },
    el("p", {}, question),
    remedies.map(({ text, request }) => button(text, () => follow(request))),
  );
}

/**
 * Shows a reading with the writer's own labels and colors.
 * @param {Found} found
 * @param {Asked} asked
 */
function open({ reading, request: { colors, marks }, note }, asked) {
  const { game, name, preset, hues, rows, tries, notes } = inOwnLabels(reading);
  const link = links.current();
  const written = links.writeRows(rows);
  const isAnswered = asked.entries.length > 0;
  const cleared = {
    game: null,
    symbols: null,
    hues: null,
    colors: colors?.join(",") ?? null,
    marks: marks?.join(",") ?? null,
    words: null,
    list: null,
    rule: null,
    draft: null,
    keys: null,
    edit: null,
    next_draft: null,
    next_keys: null,
    pick: null,
    answer: null,
  };
  const list = preset ? { list: preset } : { words: game.words.join(",") };
  const isTerminal = game.rule.key === LIKENESS || !game.rule.key;
  const rules =
    game.noun === "code"
      ? {
          view: link.has("write") ? "puzzle" : "solve",
          game: name,
          symbols: game.symbols,
          hues: (colors && link.get("hues")) || hues.join(","),
        }
      : isTerminal
        ? { view: "terminal", ...list }
        : { view: "words", ...list, rule: game.rule.key };
  const staysInView = rules.view === links.viewName();
  const replaces = staysInView && link.has("rows") && link.get("rows") !== written;
  // Tries and hard mode are kept only within a view. A terminal's limit of four tries does not
  // follow its text to another view.
  const isFromTerminal = links.viewName() === "terminal" && !staysInView;
  const limits = {
    tries: (!isFromTerminal && tries) || (staysInView && link.get("tries")),
    hard: Boolean(game.hard) || (staysInView && link.has("hard") && game.rule.has_hard_mode),
  };
  links.go(
    { ...cleared, ...rules, rows: written, ...limits },
    {
      notes: [...notes, note, isAnswered && "The text was read with your answers."].flatMap(
        (each) => each || [],
      ),
      // The text goes along to another view, so that its answers can be changed there.
      ...(isAnswered && { asked, pasted: links.memo().pasted }),
      undo:
        (replaces && "The text replaced your rows.") ||
        (link.has("colors") && !colors && "The text replaced your own colors."),
    },
  );
}
