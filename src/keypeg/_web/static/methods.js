/** What each strategy does, and who published it. docs/strategies.md has the details. */

import { card, el } from "./dom.js";

/** @type {Record<string, [string, string]>} */
const METHODS = {
  optimal: [
    "Has the least total of all strategies, as a complete search has proven.",
    "for the classic game, Koyama and Lai 1993",
  ],
  "best found": ["Is the best that a search has found. A better one may exist.", "keypeg"],
  simple: ["Plays the lowest code that still fits.", "Shapiro 1983"],
  knuth: ["Plays the guess whose worst reply leaves the fewest codes.", "Knuth 1977"],
  "expected-size": ["Plays the guess that leaves the fewest codes on average.", "Irving 1979"],
  entropy: ["Plays the guess whose reply tells the most, in bits.", "Neuwirth 1982"],
  "most-parts": ["Plays the guess that can get the most different replies.", "Kooi 2005"],
  "weighted-entropy": ["Is like entropy, but values some replies more than others.", "Gur 2021"],
  "staged-entropy": [
    "Is like weighted-entropy, with other weights each turn.",
    "Gur, arXiv 2511.19446",
  ],
  savitt: ["Plays all of one color, then the other in each place in turn.", "Savitt 1995"],
  pope: ["Counts the colors, then places them. It is meant for play by hand.", "Pope 1995"],
};

/** A strategy is called optimal only once that is proven. @param {import("./api.js").Outcome} outcome */
export const titleOf = ({ name, proven }) => (name === "optimal" && !proven ? "best found" : name);

/** @param {string[]} names */
export function methods(names) {
  const entries = names.map((name) => {
    const [does, source] = METHODS[name] ?? [];
    return el("div", {}, el("dt", {}, name), el("dd", {}, does, el("small", {}, ` (${source})`)));
  });
  return card("What each one does", el("dl", { class: "terms" }, entries));
}
