/** Showing a hint, or a dead end. */

import { ask, recall } from "./api.js";
import { splitChart } from "./charts.js";
import {
  announce,
  aside,
  button,
  buttonRow,
  card,
  cardOfKind,
  el,
  paragraphs,
  percent,
  range,
  table,
} from "./dom.js";
import * as links from "./link.js";
import { code, peg, pegName } from "./pegs.js";

/** @typedef {import("./api.js").Advice} Advice */
/** @typedef {import("./pegs.js").Setup} Setup */

/** A row of marks can be mended in a hundred ways. Only the smallest changes are offered. */
const MOST_REPAIRS = 20;

/**
 * Asks for a hint, and keeps its guess in the link. A search with a time limit may find another
 * guess next time, but the person may have played the first by then, so that one stays.
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {number} [pause] milliseconds to wait before a search, while the user may still be tapping
 */
export async function askHint(request, signal, pause = 0) {
  const shown = links.current().get("shown");
  async function find() {
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    signal.throwIfAborted();
    return ask("hint", { ...request, shown }, signal);
  }
  let answer = await recall("hint", request, signal, find);
  if (answer.status === "open" && shown && answer.guess !== shown && answer.remaining !== 1)
    answer = await recall("hint", { ...request, shown }, signal, find);
  if (answer.status === "open") links.note({ shown: answer.guess });
  return answer;
}

/**
 * A code as a button that lays it out on the board.
 * @param {Setup} setup @param {string} guess @param {(guess: string) => unknown} use
 */
export function usable(setup, guess, use, size = "small") {
  return button(
    [el("span", { class: "unseen" }, "Use "), code(setup, guess, size)],
    () => use(guess),
    { class: "plain" },
  );
}

/** @param {Setup} setup @param {Advice} advice @param {(guess: string) => unknown} use */
export function nextGuess(setup, advice, use) {
  const noun = setup.hasWords ? setup.game.noun : "guess";
  if (advice.guess === null) {
    announce("Solved.");
    return cardOfKind(
      "solved",
      "Solved",
      el("p", {}, "The secret is"),
      code(setup, advice.candidates?.[0] ?? "", "large"),
    );
  }
  announce(
    `${advice.summary[0]} Next ${noun}: ${setup.hasWords ? advice.guess : [...advice.guess].join(" ")}.`,
  );
  const chances = advice.alternatives.some((other) => other.win_chance !== null);
  const others = advice.alternatives.map((other) => [
    usable(setup, other.guess, use),
    other.consistent ? "yes" : "no",
    other.average?.toFixed(3) ?? "–",
    ...(chances ? [other.win_chance === null ? "–" : percent(other.win_chance)] : []),
  ]);
  return card(
    `Next ${noun}`,
    el(
      "div",
      { class: "headline" },
      usable(setup, advice.guess, use, "large"),
      el(
        "span",
        { class: advice.proven ? "badge proven" : "badge" },
        advice.proven ? "Proven best" : "Not proven",
      ),
      advice.win_chance !== null &&
        el("span", { class: "badge" }, `${percent(advice.win_chance)} to win`),
    ),
    paragraphs(advice.sentences),
    others.length > 0 &&
      table(
        "Runners-up",
        [
          "Runner-up",
          "Could be the secret",
          "Average guesses",
          ...(chances ? ["Chance to win"] : []),
        ],
        others,
      ),
  );
}

/** @param {Setup} setup @param {Advice} advice @param {(guess: string) => unknown} use */
export function codesLeft(setup, advice, use) {
  const { candidates, explanation } = advice;
  const list =
    candidates &&
    el(
      "div",
      { class: "codes" },
      candidates.map((each) => usable(setup, each, use)),
    );
  return card(
    "Codes left",
    el("p", { class: "lead" }, advice.summary.join(" ")),
    explanation && advice.remaining !== 1 && aside("The colors that each place can still hold:"),
    explanation && advice.remaining !== 1 && grid(setup, explanation),
    candidates &&
      (candidates.length > 24 ? el("details", {}, el("summary", {}, "List them"), list) : list),
  );
}

/** @param {Setup} setup @param {string[]} places */
export const placesGrid = (setup, places) =>
  grid(
    setup,
    { places, surely_in: "", surely_out: "" },
    "What each place can hold after this step",
  );

/** What each place can still be. @param {Setup} setup @param {NonNullable<Advice["explanation"]>} known */
function grid(setup, known, name = "What each place can still be") {
  const symbols = [...setup.game.symbols];
  const word = (/** @type {string} */ symbol) => {
    const times = [...known.surely_in].filter((each) => each === symbol).length;
    return known.surely_out.includes(symbol)
      ? "out"
      : times > 1
        ? `in ×${times}`
        : times
          ? "in"
          : "";
  };
  const rows = range(setup.game.pegs).map((place) => [
    place + 1,
    ...symbols.map((symbol) =>
      known.places[place]?.includes(symbol)
        ? code(setup, symbol, "small")
        : el(
            "span",
            { class: "ruled-out", role: "img", "aria-label": `not ${pegName(setup, symbol)}` },
            peg(setup, ""),
          ),
    ),
  ]);
  const sure = symbols.some(word) ? [["Surely", ...symbols.map(word)]] : [];
  return table(
    name,
    ["Place", ...symbols.map((symbol) => el("span", { class: "unseen" }, symbol))],
    [...rows, ...sure],
    "grid",
  );
}

/** @param {Setup} setup @param {Advice} advice */
export function split(setup, advice) {
  return (
    advice.shares.length > 1 &&
    card(
      "Possible replies",
      aside(
        `Each reply that the next guess can get, and the ${setup.game.noun}s that would remain.`,
      ),
      splitChart(setup, advice),
    )
  );
}

/**
 * @param {import("./api.js").DeadEnd} end
 * @param {import("./api.js").Row[]} rows
 * @param {(rows: import("./api.js").Row[], undo: string, game?: import("./api.js").BareGame) => unknown} repair
 * @param {() => unknown} startAgain
 */
export function deadEnd(end, rows, repair, startAgain) {
  announce(end.summary.join(" "));
  const repairs = end.repairs.slice(0, MOST_REPAIRS).map(({ row, black, white, slots }, index) =>
    button(end.sentences[index], () =>
      repair(
        rows.map((old, i) => (i === row - 1 ? { ...old, black, white, slots } : old)),
        `Row ${row} was changed.`,
      ),
    ),
  );
  const others = end.other_boards.map((other) =>
    button(`${other.sentence}: read them so`, () =>
      repair(other.rows, "The rows are now read another way.", other.game),
    ),
  );
  return cardOfKind(
    "stuck",
    "Dead end",
    paragraphs(end.summary, "lead"),
    el(
      "p",
      {},
      repairs.length
        ? "One mistyped reply is the usual cause. The smallest changes come first."
        : "No change to just one reply would mend it. Check the rows marked, and the game.",
    ),
    el("div", { class: "choices" }, others, repairs),
    buttonRow(button("Start again", startAgain)),
  );
}
