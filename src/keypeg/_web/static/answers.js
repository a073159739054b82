/**
 * The questions that were asked about the pasted text, and their answers. They are kept in the
 * link's memo.
 */

import * as links from "./link.js";

/** @typedef {import("./api.js").Question} Question */
/** @typedef {import("./api.js").Reading} Reading */
/** @typedef {Question & {key: string, answer: import("./api.js").Choice | null, draft?: string, failed?: string}} Entry `draft` is the answer being typed, and `failed` one that did not settle it */
/**
 * @typedef {object} Asked
 * @property {number} checksum identifies the text, since the answers hold for that text alone
 * @property {Entry[]} entries in the order in which they were asked
 * @property {number} more how many open questions wait behind those
 * @property {Reading | null} read the board as far as it was read
 * @property {string[][]} namings the pairs of names that the text may have for the key pegs
 */

/** The memo is copied into the history at every change, so it holds no more than this. */
const [MOST_OPEN, MOST_PLACES, MOST_ROWS] = [12, 40, 40];

/** The last checksum is kept: every repaint asks for it, and the text may be a dictionary. */
let summed = { text: "", sum: 0 };

/** @param {string} text */
function checksumOf(text) {
  if (text === summed.text) return summed.sum;
  let sum = text.length;
  for (let i = 0; i < text.length; i++) sum = (Math.imul(sum, 31) + text.charCodeAt(i)) | 0;
  summed = { text, sum };
  return sum;
}

/** @param {string} text @returns {Asked} */
export function askedAbout(text) {
  const [{ asked }, checksum] = [links.memo(), checksumOf(text)];
  return asked?.checksum === checksum
    ? asked
    : { checksum, entries: [], more: 0, read: null, namings: [] };
}

/** @param {Asked} asked */
export const openIn = (asked) => asked.entries.filter(({ answer }) => !answer);

/** @param {Asked} asked @param {Entry[]} entries @param {(entry: Entry) => Partial<Entry>} change @returns {Asked} */
export const amended = (asked, entries, change) => ({
  ...asked,
  entries: asked.entries.map((each) =>
    entries.some(({ key }) => key === each.key) ? { ...each, ...change(each) } : each,
  ),
});

/** The keys that the answers add to a request. @param {Asked} asked @returns {object} */
export function requestOf({ entries, namings }) {
  const answers = Object.fromEntries(
    entries.flatMap(({ id, answer }) => (answer && !answer.request ? [[id, answer.value]] : [])),
  );
  const marks = namings.find(
    ([black, white]) =>
      answers[`mark ${black}`] === "black" && answers[`mark ${white}`] === "white",
  );
  const options = entries.map(({ answer }) => answer?.request);
  return Object.assign(entries.length > 0 ? { answers } : {}, marks && { marks }, ...options);
}

/** Enough of a reading to draw its first rows. @param {Reading} reading @returns {Reading} */
const shortened = (reading) => ({
  ...reading,
  game: { ...reading.game, words: [], weights: [] },
  rows: reading.rows.slice(0, MOST_ROWS),
});

/** The state once the whole text is read. @param {Asked} asked @param {Reading} reading @returns {Asked} */
export const afterReading = (asked, reading) => ({
  ...asked,
  entries: asked.entries.filter(({ answer }) => answer),
  more: 0,
  read: shortened(reading),
});

/**
 * The state after a refusal that has questions. Each question keeps its place in the list. One that
 * comes back is open again, unless it was answered with a setting: then it is a further question.
 * @param {Asked} asked @param {import("./api.js").Refusal} refusal @returns {Asked}
 */
export function afterRefusal(asked, { questions, read, remedies }) {
  const waiting = new Map(questions.map((each) => [each.id, each]));
  const kept = asked.entries.flatMap((entry) => {
    const again = !entry.answer?.request && waiting.get(entry.id);
    if (!again) return entry.answer ? [entry] : [];
    waiting.delete(entry.id);
    // The old places stay, since the new ones refer to the line as the user rewrote it.
    return [{ ...entry, ...again, places: entry.places, answer: null, failed: entry.answer?.text }];
  });
  const room = Math.max(0, MOST_OPEN - kept.filter(({ answer }) => !answer).length);
  const added = [...waiting.values()].slice(0, room).map((question) => ({
    ...question,
    key: `${question.id} ${kept.filter(({ id }) => id === question.id).length}`,
    places: question.places.slice(0, MOST_PLACES),
    answer: null,
  }));
  const namings = remedies.flatMap(({ request }) => (request.marks ? [request.marks] : []));
  return {
    ...asked,
    entries: [...kept, ...added],
    more: waiting.size - added.length,
    read: read && shortened(read),
    namings: asked.namings.length > 0 ? asked.namings : namings,
  };
}
