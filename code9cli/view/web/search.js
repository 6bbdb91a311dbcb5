// Finds games by what a person types: names, "Ana wins", "round 3", a game's number, an event or a date.
// The server's list does the same in view/search.py, and tests/view/search_cases.json holds them both.

import { t } from "./elements.js";

// Without case, accents or the marks that isolate a name.
const fold = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .toLowerCase()
    .replace(/\s+/g, " ");
const escapeRegExp = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

const RESULT_WORDS = { winners: t("wins win won").split(" "), losers: t("loses lose lost").split(" ") };

// The texts of a game that a search looks at. A "|" keeps a phrase from running from one into the next.
export function searchEntry({ players, tags, result, outcome }, number) {
  const { Event: event, Site: site, Round: round, Date: date } = tags;
  const join = (texts) => fold(texts.filter(Boolean).join(" | "));
  const namesOf = (some) => join(some.map(({ name }) => name));
  const isDecided = /wins|loses/.test(result);
  const hasWon = ({ suit }) => result === `${suit}-wins`;
  const hasLost = ({ suit }) => isDecided && (suit === result[0]) === result.endsWith("loses");
  const about = [event, site, round && t("Round {round}", { round }), date, t("Game {number}", { number })];
  return {
    all: join([players.map(({ name }) => name).join(` ${t("v")} `), outcome, ...about]),
    winners: namesOf(players.filter(hasWon)),
    losers: namesOf(players.filter(hasLost)),
  };
}

// Matches at the start of a word. A number must be whole, so 7 is not found in 17, 70 or 2026-07-07.
function pattern(words, isWhole) {
  const before = /^\d/.test(words) ? "(^|[ #(])" : "(^|[^a-z])";
  const after = isWhole ? "(?![\\p{L}\\d])" : /\d$/.test(words) ? "(?!\\d)" : "";
  return new RegExp(before + escapeRegExp(words) + after, "u");
}

// The query as a list of [field of an entry, pattern], all of which must match.
function parseQuery(query, entries) {
  const occurs = (regExp) => entries.some(({ all }) => regExp.test(all));
  const phrases = [];
  for (const word of fold(query).split(" ").filter(Boolean)) {
    const last = phrases.at(-1)?.field === "all" && phrases.at(-1);
    const field = Object.keys(RESULT_WORDS).find((each) => RESULT_WORDS[each].includes(word));
    // A number goes with a word that some game numbers, as in "round 3", even if no game has that number.
    const isNumbered = () => /^\d/.test(word) && occurs(new RegExp(`${escapeRegExp(last.words)} \\d`, "u"));
    if (last && field) last.field = field;
    else if (last && word !== t("v") && isNumbered()) last.words += ` ${word}`;
    else if (last && word !== t("v") && last.words !== t("v") && occurs(pattern(`${last.words} ${word}`))) {
      last.words += ` ${word}`;
    } else phrases.push({ field: "all", words: word });
  }
  return phrases.map(({ field, words }) => [field, pattern(words, field !== "all")]);
}

// The numbers, from 1, of the entries that a query describes.
export function search(query, entries) {
  const terms = parseQuery(query, entries);
  const matches = (entry) => terms.every(([field, regExp]) => regExp.test(entry[field]));
  return entries.flatMap((entry, index) => (matches(entry) ? [index + 1] : []));
}
