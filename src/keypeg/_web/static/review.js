/** A finished game's review, and the codes that could have been played at any row. */

import { recall } from "./api.js";
import { reviewChart } from "./charts.js";
import { aside, button, card, cardOfKind, el, gain, number, paragraphs, table } from "./dom.js";
import { reveal } from "./gestures.js";
import { later } from "./later.js";
import * as links from "./link.js";
import { code } from "./pegs.js";
import { ABOUT_BARS, gradeLabel, reason } from "./reasons.js";
import { repaint } from "./render.js";

/** @typedef {import("./pegs.js").Setup & {request: object}} Graded a game, and its keys of a request */
/** @typedef {import("./api.js").Row} Row */
/** @typedef {import("./api.js").Grade} Grade */

/**
 * @param {Graded} setup
 * @param {Row[]} rows
 * @param {import("./api.js").Review} review
 * @param {AbortSignal} signal
 */
export function reviewCard(setup, rows, { moves, summary, sentences }, signal) {
  /** @type {import("./dom.js").Child} */
  let ranked = null;
  let picked = -1;
  let leaving = new AbortController();
  signal.addEventListener("abort", () => leaving.abort());
  const noun = setup.game.noun;

  /** @param {number} index */
  function pick(index) {
    leaving.abort();
    leaving = new AbortController();
    picked = index;
    const { node } = choices(setup, rows.slice(0, index), moves[index], leaving.signal);
    ranked = cardOfKind("ranked", `The possible ${noun}s at row ${index + 1}`, node);
  }

  const pickers = moves.map((_, index) => () => {
    const press = () => {
      links.note({ row: index + 1 });
      pick(index);
      repaint();
      reveal(".ranked");
    };
    return button(index + 1, press, {
      "aria-label": `Rank the ${noun}s of row ${index + 1}`,
      "aria-pressed": `${index === picked}`,
    });
  });
  const wanted = links.whole(links.current(), "row");
  if (wanted && wanted <= moves.length) pick(wanted - 1);
  const lines = moves.map((move, index) => [pickers[index], ...gradeCells(setup, move)]);
  return [
    card(
      "Review",
      paragraphs(summary),
      reviewChart(moves),
      table("The grade of each row", ["Row", "Grade and skill", "Luck", "Best guess"], lines),
      paragraphs(
        [
          ...sentences,
          `Skill is how many guesses your choice saved (+) or lost (−) on average, compared with the best ${noun} that could win. Luck is how many the reply saved or lost.`,
          `Press a row’s number to rank the ${noun}s that were possible there.`,
        ],
        "aside",
      ),
    ),
    () => ranked,
    card(
      "Why",
      aside(ABOUT_BARS),
      moves.map((move, index) => reason(setup, move, `Row ${index + 1}`)),
    ),
  ];
}

/** A move's skill, its luck and the best guess. @param {Graded} setup @param {Grade} move */
const gradeCells = (setup, move) => [
  el("span", { class: "graded" }, gradeLabel(move), " ", gain(move.delta, move.proven)),
  gain(move.luck, move.proven),
  move.best_guess === move.guess ? "the same" : code(setup, move.best_guess, "small"),
];

/**
 * The ranking of the codes that could have been played in place of a move.
 * @param {Graded} setup
 * @param {Row[]} rows those before the move
 * @param {Grade | undefined} move
 * @param {AbortSignal} signal
 */
function choices(setup, rows, move, signal) {
  return later("Ranking…", signal, async () => {
    const { guesses, ranked, complete, proven } = await recall(
      "choices",
      { ...setup.request, rows },
      signal,
    );
    const alike = guesses.some((each) => each.equivalent > 1);
    // The list lacks the move if it ranks too low, if an equivalent code stands for it, or if it
    // could not be the secret. It is then added.
    const isListed = !move || guesses.some(({ guess }) => guess === move.guess);
    const own = guesses.filter(({ guess }) => guess === move?.guess);
    if (!isListed) own.push({ guess: move.guess, equivalent: 0, delta: move.delta });
    const others = guesses.filter((each) => !own.includes(each));
    const shown = [...own, ...others].sort((a, b) => b.delta - a.delta);
    const lines = shown.map(({ guess, equivalent, delta }) => [
      [
        code(setup, guess, "small"),
        guess === move?.guess && el("span", { class: "badge" }, "yours"),
      ],
      ...(alike ? [equivalent ? number(equivalent) : "–"] : []),
      gain(delta, proven),
    ]);
    const remarks = [
      "Skill is how many guesses a code saves (+) or loses (−) on average, compared with the best code here.",
      guesses.length < ranked ? `These are the best ${guesses.length} of ${number(ranked)}.` : "",
      complete ? "" : "They come from a sample of the codes.",
      alike
        ? "Equivalent counts the codes that one stands for: they differ only in the order of pegs and colors."
        : "",
      proven ? "" : "~ marks an estimate.",
    ];
    const list = table(
      "The codes, best first",
      ["Code", ...(alike ? ["Equivalent"] : []), "Skill"],
      lines,
      "tall",
    );
    return [list, aside(remarks.join(" "))];
  });
}
