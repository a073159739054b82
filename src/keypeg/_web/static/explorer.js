/** Following one strategy reply by reply, and downloading it. */

import { ask } from "./api.js";
import { board, row } from "./board.js";
import { bar } from "./charts.js";
import {
  announce,
  button,
  buttonRow,
  card,
  el,
  number,
  problem,
  save,
  stack,
  table,
  twoColumns,
} from "./dom.js";
import { input, select } from "./fields.js";
import { later, Slot } from "./later.js";
import * as links from "./link.js";
import { titleOf } from "./methods.js";
import { code, keys } from "./pegs.js";

/** @typedef {import("./settings.js").Chosen} Chosen */
/** @typedef {import("./api.js").Answers} Answers */

/** The page waits this long for a step before it shows that it is waiting. */
export const STEP_MS = 1000;

/**
 * @param {Chosen} setup
 * @param {URLSearchParams} link
 * @param {Answers["compare"]} compared
 * @param {(error: unknown) => never} failed is given the error of a request, and throws it on
 */
export async function explorer(setup, link, { strategies: outcomes, formats }, failed) {
  const { signal } = setup;
  const strategy = link.get("strategy") ?? outcomes.at(-1)?.name ?? "";
  const shown = outcomes.find(({ name }) => name === strategy);
  const request = { ...setup.request, strategy, tree_id: shown?.tree_id };
  const [replies, secret] = [links.list(link, "replies"), link.get("secret")];
  const walk = later("Walking…", signal, async () => {
    const asked = { ...request, ...setup.spoken, replies, secret };
    return position(setup, await ask("explore", asked, signal).catch(failed), replies, secret);
  });
  await walk.within(STEP_MS);

  /** @param {string} format */
  async function download(format) {
    const { text } = await ask("export", { ...request, format }).catch(failed);
    const name = `${setup.name}-${shown ? titleOf(shown) : strategy}`;
    save(`${name.replaceAll(" ", "-")}.${format}`, text);
  }

  /** @type {[string, string][]} */
  const offered = outcomes.map((outcome) => [outcome.name, titleOf(outcome)]);
  if (!shown) offered.push([strategy, `${strategy} (not in the table)`]);
  const follow = (/** @type {string} */ name) => links.go({ strategy: name, replies: null });
  const crack = (/** @type {string} */ text) => links.go({ secret: text, replies: null });
  return card(
    "Explore a strategy",
    el(
      "div",
      { class: "controls" },
      select("Strategy", offered, strategy, follow),
      input("Or watch it crack a secret", secret, crack, { class: "wide", enterkeyhint: "go" }),
    ),
    walk.node,
    downloads(formats, download),
  );
}

/**
 * The rows so far, beside the replies that the next guess can get.
 * @param {Chosen} setup @param {Answers["explore"]} reached @param {string[]} replies @param {string | null} secret
 */
function position(setup, reached, replies, secret) {
  const { rows, guess, remaining, branches } = reached;
  const [left, cracked] = [`${number(remaining)} possible.`, `Cracked in ${rows.length}.`];
  if (rows.length > 0) announce(guess ? `${left} Next guess: ${[...guess].join(" ")}.` : cracked);
  const backOne = () => links.go({ replies: replies.slice(0, -1).join(",") });
  const back = buttonRow(
    !secret && button("Back one", backOne, { "data-repeats": true }),
    button("Start over", () => links.go({ replies: null, secret: null })),
  );
  return twoColumns(
    stack(path(setup, reached), rows.length > 0 && back),
    guess
      ? stack(
          el("p", {}, `${left} Press the reply that this guess gets.`),
          replyTable(setup, branches, replies),
        )
      : el("p", { class: "lead" }, cracked),
  );
}

/** @param {Chosen} setup @param {Answers["explore"]} reached */
function path(setup, { rows, guess, remaining_by_row }) {
  const played = rows.map((each, index) =>
    row(setup, index, each, {
      extras: el("span", { class: "grade" }, `${number(remaining_by_row[index] ?? 0)} left`),
    }),
  );
  const turn = el("span", { class: "turn" }, rows.length + 1);
  const next = guess && el("li", { class: "row" }, turn, code(setup, guess), keys(setup, null));
  return board(setup, [played, next]);
}

/** @param {Chosen} setup @param {import("./api.js").Branch[]} branches @param {string[]} replies those so far */
function replyTable(setup, branches, replies) {
  const largest = Math.max(...branches.map((branch) => branch.remaining));
  const lines = branches.map((branch) => [
    button(
      keys(setup, branch, "line"),
      () => links.go({ replies: [...replies, branch.reply].join(",") }),
      { key: branch.reply },
    ),
    el("span", { class: "meter" }, bar(branch.remaining / largest), number(branch.remaining)),
    branch.guess ? code(setup, branch.guess, "small") : "won",
    branch.worst || "",
  ]);
  return table("The replies", ["Reply", "Codes left", "Next guess", "Most guesses to go"], lines);
}

/** @param {string[]} formats @param {(format: string) => Promise<unknown>} download */
function downloads(formats, download) {
  const fault = new Slot();
  const buttons = formats.map((format) =>
    button(format, () => download(format).catch((error) => fault.fill(problem(error))), {
      "aria-label": `Download as ${format}`,
    }),
  );
  const title = el("span", {}, "Download the whole strategy:");
  return [el("div", { class: "buttons downloads" }, title, buttons), fault.node];
}
