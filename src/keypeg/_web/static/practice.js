/** Practice: your finished games, your skill apart from your luck, and your mistakes to retry. */

import { ask } from "./api.js";
import {
  aside,
  button,
  buttonRow,
  card,
  counted,
  el,
  gain,
  iconButton,
  problem,
  save,
  signed,
  table,
  twoColumns,
  undoBar,
} from "./dom.js";
import { folded, select } from "./fields.js";
import { act } from "./gestures.js";
import * as history from "./history.js";
import { later } from "./later.js";
import * as links from "./link.js";
import { dateOf, pastGame, resultOf } from "./past.js";
import { viewLink } from "./places.js";
import { mistakes, retry, retryLink } from "./retry.js";
import { gameKeys } from "./settings.js";
import { mean, RECENT, trendChart } from "./trend.js";

/** @typedef {history.Played} Played */
/** @typedef {import("./dom.js").Child} Child */

const [MOST_MISTAKES, MOST_GAMES, MOST_GRADED_LATE] = [10, 50, 5];
/** What the last change to the history did. The next drawing shows it. @type {{said?: Child, removed?: Played}} */
let outcome = {};

/** @param {typeof outcome} next */
function redraw(next) {
  outcome = next;
  links.go({});
}

/** @param {Played} game @param {"delta" | "luck"} kind */
const total = (game, kind) => (game.moves ?? []).reduce((sum, move) => sum + move[kind], 0);

/** @param {URLSearchParams} link @param {AbortSignal} signal */
export async function practice(link, signal) {
  if (link.has("was")) return retry(link, signal);
  if (link.has("past")) return pastGame(link.get("past") ?? "", signal);
  const { games, trouble } = history.load();
  const { said, removed } = outcome;
  outcome = {};
  const names = [...new Set(games.map((game) => game.settings.game))];
  const only = names.find((name) => name === link.get("only")) ?? "";
  const isAll = link.has("all");
  const describe = () =>
    cards(
      history.load().games.filter((game) => !only || game.settings.game === only),
      isAll,
    );

  let record = describe();
  // A game that was left before its review came is graded now.
  const late = games.filter((game) => !game.moves).slice(-MOST_GRADED_LATE);
  const grading =
    late.length > 0 &&
    later("Grading your last games…", signal, async () => {
      for (const game of late) await grade(game, signal);
      record = describe();
      return null;
    });
  /** @type {[string, string][]} */
  const options = names.map((name) => [name, name]);
  return [
    el("h1", {}, "Practice"),
    el("p", { class: "intro" }, "The games that you finish in Play are kept in this browser only."),
    trouble &&
      el(
        "p",
        { class: "problem" },
        `${trouble} New games last only until this page is closed or reloaded; export them to keep them.`,
      ),
    names.length > 1 &&
      el(
        "div",
        { class: "controls" },
        select("Games", [["", "All"], ...options], only, (name) => links.go({ only: name })),
      ),
    grading ? grading.node : null,
    () => record,
    fileCard(games, said),
    removed && removal(removed),
  ];
}

/** @param {Played} game */
function removal(game) {
  const restore = () => {
    history.keep([game]);
    redraw({});
  };
  return undoBar(`The game of ${dateOf(game)} was removed.`, restore, () => redraw({}));
}

/** @param {Played} game @param {AbortSignal} signal */
async function grade(game, signal) {
  const review = await ask("review", { ...gameKeys(game.settings), rows: game.rows }, signal);
  if ("moves" in review) history.keepGrades(game, review);
}

/** @param {Played[]} games @param {boolean} isAll whether to list even the oldest */
function cards(games, isAll) {
  if (games.length === 0) {
    const play = viewLink("play", "Play a game");
    return card("No games yet", el("p", {}, play, ", and your skill and mistakes show here."));
  }
  return [
    twoColumns(skillCard(games), mistakesCard(games)),
    card(
      "Games",
      gameTable(isAll ? games : games.slice(-MOST_GAMES)),
      !isAll &&
        games.length > MOST_GAMES &&
        el(
          "p",
          {},
          button(`Show all ${games.length}`, () => links.go({ all: true })),
        ),
    ),
  ];
}

/** @param {Played[]} games */
function skillCard(games) {
  const graded = games.filter((game) => game.moves?.length);
  if (graded.length === 0) return card("Skill and luck", el("p", {}, "No game is graded yet."));
  const skill = graded.map((game) => total(game, "delta"));
  const luck = graded.map((game) => total(game, "luck"));
  const [recent, earlier] = [skill.slice(-RECENT), skill.slice(-2 * RECENT, -RECENT)];
  return card(
    "Skill and luck",
    el(
      "p",
      { class: "lead" },
      recent.length > 1 ? `Mean of the last ${recent.length} games` : "Your first game",
      `: skill ${signed(mean(recent))}, luck ${signed(mean(luck.slice(-RECENT)))}.`,
    ),
    earlier.length > 0 &&
      el(
        "p",
        {},
        `In the ${counted(earlier.length, "game")} before, skill was ${signed(mean(earlier))}.`,
      ),
    trendChart("delta", "Skill", skill),
    trendChart("luck", "Luck", luck),
    aside(
      `Both are in guesses saved. Skill comes from your choices, and 0.00 matches the best play. Luck comes from the replies. Each dot is a game, and the line is the mean of the last ${RECENT}.`,
    ),
  );
}

/** @param {Played[]} games */
function mistakesCard(games) {
  const open = mistakes(games);
  const mended = games.reduce((sum, game) => sum + game.mended.length, 0);
  const items = open.slice(0, MOST_MISTAKES).map((mistake) => {
    const { game, index, move } = mistake;
    return el(
      "li",
      {},
      el("a", { href: retryLink(mistake) }, `Retry row ${index + 1}`),
      el("span", { class: "aside" }, game.settings.game),
      el("span", { class: `mark ${move.label}` }, `${move.label} ${signed(move.delta)}`),
    );
  });
  return card(
    "Mistakes to retry",
    el("p", { class: "lead" }, `${open.length || "None"} to retry, ${mended || "none"} mended.`),
    el("ul", { class: "mistakes" }, items),
    open.length > MOST_MISTAKES && aside("These are the costliest."),
  );
}

/** @param {Played[]} games */
function gameTable(games) {
  const lines = games.toReversed().map((game) => {
    const isProven = Boolean(game.moves?.every((move) => move.proven));
    const figure = (/** @type {"delta" | "luck"} */ kind) =>
      game.moves?.length ? gain(total(game, kind), isProven) : "–";
    const remove = () => {
      history.remove(game);
      redraw({ removed: game });
    };
    return [
      el("a", { href: links.to({ view: "practice", past: history.idOf(game) }) }, dateOf(game)),
      game.settings.game,
      resultOf(game),
      figure("delta"),
      figure("luck"),
      iconButton("✕", `Remove the game of ${dateOf(game)}, ${resultOf(game)}`, remove, {
        key: history.idOf(game),
        title: "Remove",
      }),
    ];
  });
  const last = el("span", { class: "unseen" }, "Remove");
  const headings = ["Review", "Game", "Result", "Skill", "Luck", last];
  return table("Your games, newest first", headings, lines, "tall games");
}

/** @param {Played[]} games @param {Child} said what the last import or deletion did */
function fileCard(games, said) {
  /** @param {HTMLInputElement} chooser */
  async function add(chooser) {
    const [file] = chooser.files ?? [];
    if (!file) return;
    try {
      if (file.size > history.MOST_BYTES) throw new Error("it is over 5 MB");
      const [added, before] = [history.parse(await file.text()), history.load().games.length];
      history.keep(added);
      const count = history.load().games.length - before;
      redraw({ said: `${counted(added.length, "game")} read, ${count || "none"} of them new.` });
    } catch (error) {
      const cause = error instanceof Error ? error.message : "";
      redraw({ said: problem(`nothing was imported from ${file.name}: ${cause}`) });
    }
    chooser.value = ""; // The same file can then be chosen again.
  }
  const erase = () => {
    history.clear();
    redraw({ said: "The history was deleted." });
  };
  return card(
    "Your history",
    aside(
      "Export it to keep a copy, or to import it in another browser. A browser may clear what a site has stored: Safari does so after seven days without a visit, unless the page is on the home screen.",
    ),
    buttonRow(
      games.length > 0 &&
        button("Export", () => save("keypeg-history.json", history.write(history.load().games))),
      button("Import", () => document.getElementById("chooser")?.click()),
      el("input", {
        id: "chooser",
        type: "file",
        accept: ".json,application/json",
        hidden: true,
        onchange: ({ target }) => act(() => add(target)),
      }),
    ),
    el("div", { role: "status" }, said),
    folded("Delete it", button("Delete every game, for good", erase)),
  );
}
