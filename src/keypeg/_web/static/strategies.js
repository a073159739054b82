/** Strategies: side by side, their openings, and a walk through any one's tree. */

import { ask, Refusal } from "./api.js";
import { distributionChart } from "./charts.js";
import { aside, card, el, number, paragraphs, problem, table } from "./dom.js";
import { explorer, STEP_MS } from "./explorer.js";
import { later } from "./later.js";
import * as links from "./link.js";
import { methods, titleOf } from "./methods.js";
import { code } from "./pegs.js";
import { picker } from "./picker.js";
import { chosenGame } from "./settings.js";

/** @typedef {import("./settings.js").Chosen} Chosen */
/** @typedef {import("./api.js").Answers} Answers */

/** The answers for one game are kept, so that a step in the explorer does not ask for them again. */
class Tables {
  /** @type {Answers["compare"] | null} */
  comparison = null;
  /** @type {Promise<Answers["rank"]> | null} */
  openings = null;
  /** Stops the search for the openings when another game is chosen. */
  ranking = new AbortController();
  /** Whether the user must still be told that the solver has lost the tree that was shown. */
  isReplaced = false;

  /** @param {string} game */
  constructor(game) {
    this.game = game;
  }
}

let kept = new Tables("");

/** @param {URLSearchParams} link @param {AbortSignal} signal */
export async function strategies(link, signal) {
  const setup = await chosenGame(link, signal);
  const game = JSON.stringify(setup.request);
  if (kept.game !== game) {
    kept.ranking.abort();
    kept = new Tables(game);
  }
  const isStep = kept.comparison !== null;
  const content = later("Working out every strategy…", signal, () => cards(setup, link, kept));
  // After a step in the explorer, the old cards stay until the new ones are ready.
  await (isStep ? content.within(STEP_MS) : content.ready);
  return [
    el("h1", {}, "Strategies"),
    el(
      "p",
      { class: "intro" },
      "The classical methods beside the best there is, each played against every secret.",
    ),
    picker(setup, async (next) => ({
      secret: null,
      ...(next.name !== setup.name && { strategy: null, replies: null }),
    })),
    content.node,
  ];
}

/** @param {Chosen} setup @param {URLSearchParams} link @param {Tables} tables */
async function cards(setup, link, tables) {
  tables.comparison ??= await ask("compare", setup.request, setup.signal);
  const { strategies: outcomes, unfinished, remaining } = tables.comparison;
  const walk = await explorer(setup, link, tables.comparison, compareAgain);
  // This is asked for last, since on the static site the explorer would wait behind its search.
  const opening = later("Solving each opening…", setup.signal, async () =>
    openings(setup, await rankOpenings(setup, tables)),
  );
  const sorted = outcomes
    .map((outcome) => ({ ...outcome, name: titleOf(outcome) }))
    .sort((a, b) => a.total - b.total);
  const replaced =
    tables.isReplaced &&
    problem(
      "The solver had dropped the tree that was shown, and has found another. This is the new one.",
    );
  // If the loss was met just now, this drawing is abandoned and the next one must tell of it.
  if (!setup.signal.aborted) tables.isReplaced = false;
  return [
    el(
      "div",
      { class: "two even" },
      card(
        "Side by side",
        comparison(setup, sorted),
        aside(
          `Total is the guesses needed to crack all ${number(remaining)} secrets, one after another, so less is better. Average is for one secret, and Worst for the hardest. Opening is the first guess.`,
        ),
        aside(unfinished.length > 0 && `Not finished in time: ${unfinished.join(", ")}.`),
      ),
      card(
        "Percent of the secrets won in each number of guesses",
        distributionChart(sorted, remaining),
      ),
    ),
    methods([...sorted.map(({ name }) => name), ...unfinished]),
    replaced,
    walk,
    card("The openings", opening.node), // It comes last, so that its arrival moves nothing.
  ];
}

/**
 * This search outlives a step in the explorer. On the static site, cancelling it would end the
 * worker that holds the trees.
 * @param {Chosen} setup @param {Tables} tables
 */
async function rankOpenings(setup, tables) {
  tables.openings ??= ask("rank", { ...setup.request, exact: true }, tables.ranking.signal);
  const { guesses } = await tables.openings.catch((error) => {
    tables.openings = null;
    throw error;
  });
  return guesses;
}

/**
 * If the solver no longer has the tree that is shown, shows the one that it has now.
 * @param {unknown} error @returns {never}
 */
function compareAgain(error) {
  if (error instanceof Refusal && error.field === "tree_id") {
    kept.comparison = null;
    kept.isReplaced = true;
    links.go({ replies: null });
  }
  throw error;
}

/** @param {Chosen} setup @param {import("./api.js").Outcome[]} outcomes best first */
function comparison(setup, outcomes) {
  const lines = outcomes.map(({ name, guess, total, average, worst }) => [
    name,
    total,
    average.toFixed(3),
    worst,
    code(setup, guess, "small"),
  ]);
  return table("The strategies", ["Strategy", "Total", "Average", "Worst", "Opening"], lines);
}

/** @param {Chosen} setup @param {import("./api.js").Ranked[]} guesses */
function openings(setup, guesses) {
  /**
   * Each column's heading, value and decimals, then 1 if less is better or -1 if more is.
   * @type {[string, (guess: import("./api.js").Ranked) => number | null, number, number][]}
   */
  const measures = [
    ["Most left", (guess) => guess.worst_case, 0, 1],
    ["Replies", (guess) => guess.part_count, 0, -1],
    ["Average left", (guess) => guess.expected_size, 1, 1],
    ["Entropy", (guess) => guess.entropy, 3, -1],
    ["Best total", (guess) => guess.total, 0, 1],
  ];
  const known = measures.filter(([, value]) => guesses.some((guess) => value(guess) !== null));
  const lines = guesses.map((guess) => [
    code(setup, guess.guess, "small"),
    number(guess.equivalent),
    ...known.map(([, value, digits, sign]) => {
      const own = value(guess);
      if (own === null) return "not in time";
      const beaten = guesses.some(
        (other) => sign * (value(other) ?? -sign * Infinity) < sign * own - 1e-9,
      );
      return beaten ? own.toFixed(digits) : el("strong", { class: "star" }, own.toFixed(digits));
    }),
  ]);
  return [
    table("The openings", ["Guess", "Equivalent", ...known.map(([heading]) => heading)], lines),
    ...paragraphs(
      [
        "Equivalent counts the first guesses that differ from this one only in the order of pegs and colors.",
        "Most left is how many secrets remain after the guess’s worst reply, and Average left is how many remain on average. Replies is how many different replies it can get. Entropy is how much its reply tells, in bits. Best total is the total of the best strategy that opens with it. A star marks the best in each column.",
      ],
      "aside",
    ),
  ];
}
