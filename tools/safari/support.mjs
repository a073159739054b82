/** What the oldest Safari that keypeg supports lacks, by MDN's data. docs/web.md states the floor. */

import { createRequire } from "node:module";

export const FLOOR = "16.4";
export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** MDN writes a version as "15.2", "≤4", "preview" or false. */
function isReached(version) {
  const number = `${version}`.replace("≤", "");
  return /^\d/.test(number) && number.localeCompare(FLOOR, "en", { numeric: true }) <= 0;
}

/** Whether the feature works on a Mac and on an iPhone, as it is or with this prefix. */
export function works(feature, prefix) {
  const { safari, safari_ios } = feature.__compat.support;
  return [safari, safari_ios].every((statements) =>
    [statements]
      .flat()
      .some(
        (each) =>
          each.prefix === prefix &&
          !(each.flags || each.alternative_name) &&
          isReached(each.version_added) &&
          !isReached(each.version_removed),
      ),
  );
}

/** The names and features directly inside a group of the data. */
export function featuresOf(group) {
  return Object.entries(group).filter(([, feature]) => feature.__compat);
}

/** The names of those that do not work. */
export function lacking(group) {
  return featuresOf(group)
    .filter(([, feature]) => !works(feature))
    .map(([name]) => name);
}

export const lacks = (what) => `Safari ${FLOOR} lacks ${what}.`;
