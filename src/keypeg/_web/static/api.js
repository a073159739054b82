/**
 * Requests to keypeg's Python. The page itself knows no rule of the game.
 *
 * The types name only the keys that the page reads. tests/web/test_page_types.py checks them against
 * the server's answers, so a new key needs a request there whose answer has it.
 */

import { transport } from "./transport.js";

/**
 * @typedef {object} BareGame the keys that a game has in every answer
 * @property {number} pegs
 * @property {number} colors
 * @property {boolean} repeats
 * @property {string} symbols
 * @property {boolean} leading_zero
 * @property {boolean} black_only
 * @property {boolean} [total_only]
 * @property {boolean} [per_slot]
 * @property {boolean} [hard]
 */
/**
 * @typedef {object} Details the keys that only a `Reading` adds to a game
 * @property {string[]} words empty if the game has no list, or if its list ships with keypeg
 * @property {number[]} [weights]
 * @property {"code" | "word" | "equation"} noun
 * @property {Rule} rule
 */
/** @typedef {BareGame & Details} Game */
/**
 * @typedef {object} Rule how a game's replies are drawn and given
 * @property {"black_only" | "total_only" | "per_slot" | null} key the key of a request that chooses this rule
 * @property {("black" | "white" | "total")[]} counters the numbers that make a reply
 * @property {string} marks the marks that a peg can get, or "" if a reply does not mark each peg
 * @property {string[]} key_pegs the colors of its key pegs: first for a peg in place, then for a misplaced one
 * @property {boolean} has_hard_mode
 * @property {number | null} word_tries the usual number of guesses in a word game, if there is one
 * @property {string} how a sentence that explains the replies to a new player
 */
/** @typedef {{black: number, white: number | null, slots?: string}} Reply */
/** @typedef {Reply & {guess: string}} Row */
/**
 * @typedef {object} Reading a board, with all that the page needs to draw it
 * @property {Game} game
 * @property {Row[]} rows
 * @property {string[]} notes what was assumed in reading the text
 * @property {string} name of the game
 * @property {string | null} preset
 * @property {string} alphabet the labels that the text used for the colors
 * @property {string[]} hues
 * @property {string[]} mark_hues
 * @property {Record<string, [string, string]>} paints
 * @property {number | null} tries
 * @property {{pegs: number, colors: number, tries: number}} most
 */
/** @typedef {{guess: string, consistent: boolean, average: number | null, win_chance: number | null}} Option */
/**
 * @typedef {object} Advice
 * @property {"open" | "won"} status
 * @property {number | null} remaining
 * @property {string[] | null} candidates
 * @property {string | null} guess
 * @property {boolean} proven
 * @property {number | null} win_chance
 * @property {[string, number][]} likeliest in a word game, the first few candidates with their chances
 * @property {number | null} chance in a word game, the chance that the guess is the secret
 * @property {string[]} notes
 * @property {Option[]} alternatives
 * @property {{places: string[], surely_in: string, surely_out: string} | null} explanation
 * @property {{reason: string} | null} why
 * @property {(Reply & {share: number})[]} shares
 * @property {string[]} summary
 * @property {string[]} sentences
 */
/**
 * @typedef {object} DeadEnd
 * @property {"contradiction"} status
 * @property {number[]} conflict
 * @property {(Reply & {row: number})[]} repairs
 * @property {{game: BareGame, rows: Row[], sentence: string}[]} other_boards
 * @property {string[]} summary
 * @property {string[]} sentences
 */
/**
 * @typedef {object} Grade
 * @property {string} guess
 * @property {number | null} remaining_after
 * @property {number | null} remaining_after_estimate
 * @property {number | null} remaining
 * @property {string} reason
 * @property {Record<string, number>} parts for each reply, how many codes it would leave
 * @property {Record<string, number>} best_parts
 * @property {string} best_guess
 * @property {number} delta the guesses that the choice saved on average, so a loss is negative
 * @property {number} luck the guesses that its reply saved
 * @property {string} label
 * @property {boolean} proven
 */
/** @typedef {{steps: {rows: number[], text: string, places: string[], technique: string}[], ending: string}} Deduction */
/** @typedef {{status: "unique" | "several", difficulty: string | null, mends: {secret: string, rows: Row[]}[], sentences: string[]}} PuzzleCheck */
/** @typedef {{right: boolean, rows_against: number[], reason: string}} Verdict */
/** @typedef {{moves: Grade[], notes: string[], summary: string[], sentences: string[]}} Review */
/** @typedef {{name: string, tree_id: string, guess: string, total: number, average: number, worst: number, distribution: number[], proven: boolean}} Outcome */
/** @typedef {{guess: string, equivalent: number, worst_case: number, part_count: number, expected_size: number, entropy: number, total: number | null}} Ranked */
/** @typedef {Reply & {reply: string, remaining: number, guess: string | null, worst: number}} Branch */
/**
 * @typedef {object} Answers
 * @property {Reading} read
 * @property {{rows: Row[] | null, loss: string | null}} recount
 * @property {{rows: Row[]}} score
 * @property {{html: string}} sheet
 * @property {Advice | DeadEnd} hint
 * @property {{status: "open" | "won" | "lost" | "quit", rows: Row[], tries: number, secret: string | null}} play
 * @property {Review} review
 * @property {Deduction | DeadEnd} steps
 * @property {{rows: Row[], difficulty: string, day: string | null}} new_puzzle
 * @property {{status: "unique", rules: string, clues: string[], verdict: Verdict | null} | DeadEnd} puzzle
 * @property {PuzzleCheck | DeadEnd} check_puzzle
 * @property {{status: "open", move: Grade} | DeadEnd} retry
 * @property {{guesses: {guess: string, equivalent: number, delta: number}[], ranked: number, complete: boolean, proven: boolean}} choices
 * @property {{strategies: Outcome[], unfinished: string[], remaining: number, formats: string[]}} compare
 * @property {{guesses: Ranked[]}} rank
 * @property {{rows: Row[], guess: string | null, remaining: number, remaining_by_row: number[], branches: Branch[]}} explore
 * @property {{text: string}} export
 */

/** @typedef {{text: string, request: {game?: string, marks?: string[], reply?: string}}} Remedy keys to add to a refused request */
/** @typedef {{line: number, start: number, end: number}} Place lines are numbered from 1, and `start` and `end` count code points */
/** @typedef {{value: string, text: string, request?: object}} Choice one that has a `request` is chosen by sending those keys */
/** @typedef {{id: string, kind: string, text: string, reason: string, places: Place[], choices: Choice[], typed: "line" | "reply" | null}} Question */

/**
 * @typedef {object} Refused the answer to a request that is refused
 * @property {string} error
 * @property {string | null} [field] the key of the request that is at fault
 * @property {number | null} [row]
 * @property {Remedy[]} [remedies]
 * @property {Question[]} [questions]
 * @property {Reading | null} [read] the board as far as it could be read
 */

export class Refusal extends Error {
  /**
   * @param {Refused} answer
   * @param {boolean} temporary whether the same request may work later
   */
  constructor(answer, temporary) {
    super(answer.error);
    this.field = answer.field;
    this.row = answer.row;
    this.remedies = answer.remedies ?? [];
    this.questions = answer.questions ?? [];
    this.read = answer.read ?? null;
    this.temporary = temporary;
  }
}

/**
 * @template {keyof Answers} R
 * @param {R} route
 * @param {object} request
 * @param {AbortSignal} [signal] aborting it ends the search too, and rejects even if the answer has come
 * @returns {Promise<Answers[R]>}
 */
export async function ask(route, request, signal) {
  const { status, answer } = await transport.send(route, request, signal).catch((error) => {
    signal?.throwIfAborted();
    throw new Refusal({ error: error.message }, true);
  });
  signal?.throwIfAborted();
  if (status !== 200) throw new Refusal(answer, status === 503);
  return answer;
}

const MOST_RECALLED = 60;
/** The latest answers, by their requests. @type {Map<string, any>} */
const recalled = new Map();

/**
 * Works like `ask`, but remembers the answer. When the page is drawn again and repeats the request,
 * it gets the same answer at once.
 * @template {keyof Answers} R
 * @param {R} route
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {() => Promise<Answers[R]>} [find] how to get an answer that is not known yet
 * @returns {Promise<Answers[R]>}
 */
export async function recall(route, request, signal, find = () => ask(route, request, signal)) {
  const key = JSON.stringify([route, request]);
  const answer = recalled.get(key) ?? (await find());
  signal.throwIfAborted();
  recalled.delete(key);
  recalled.set(key, answer);
  if (recalled.size > MOST_RECALLED) recalled.delete(recalled.keys().next().value ?? "");
  return answer;
}
