// Finds games by what a person types: names, "Ana wins", "round 3", a game's number, an event or a date.
// view/search.py does the same for the server's list, and describes the terms of a query.
// tests/view/search_cases.json holds them both.

import { t } from "./elements.js";

// Chinese and Japanese have no spaces, so each of their characters is a word, as each emoji is.
const WORD_OF_ITS_OWN = /[\u2600-\u27bf\u3040-\u9fff\u{1f000}-\u{1faff}]/gu;
// A date is one word, so that 7 is not found in 2026-07-07.
const SEARCH_WORD = new RegExp(`\\d+(?:[-./]\\d+)+|[\\p{L}\\p{N}]+|${WORD_OF_ITS_OWN.source}`, "gu");

// Parted by single spaces, and without case, accents or punctuation.
function wordsOf(text) {
  const plain = text.toLowerCase().normalize("NFD").replace(/[\p{M}\p{Cf}]|['’]s\b/gu, "");
  return (plain.replace(WORD_OF_ITS_OWN, " $& ").match(SEARCH_WORD) ?? []).join(" ");
}

const joinedWords = (texts) => ` ${texts.filter(Boolean).map(wordsOf).join(" | ")} `;
const numbered = (round, table, game) => [
  round && t("Round {round}", { round }),
  table && t("Table {number}", { number: table }),
  t("Game {number}", { number: game }),
];

export function searchEntry({ players, tags, result, outcome }, number) {
  const namesOf = (some) => some.map(({ name }) => wordsOf(name));
  const isDecided = /wins|loses/.test(result);
  const about = [tags.Event, tags.Site, tags.Date, ...numbered(tags.Round, tags.Table, number)];
  return {
    text: joinedWords([...players.map(({ name }) => name), t("v"), outcome, ...about]),
    names: namesOf(players),
    winners: namesOf(players.filter(({ suit }) => result === `${suit}-wins`)),
    losers: namesOf(players.filter(({ suit }) => isDecided && (suit === result[0]) === result.endsWith("loses"))),
  };
}

// At each place, the longest name that stands there, or a label with its number, or else one word.
function termsOf(words, names) {
  if (!words.length) return [];
  const isNumbered = joinedWords(numbered("0", "0", "0")).includes(` ${words[0]} 0 `) && /^\d/.test(words[1]);
  const nameSize = words.findLastIndex((_, last) => names.has(words.slice(0, last + 1).join(" "))) + 1;
  const size = Math.max(nameSize, isNumbered ? 2 : 1);
  return [words.slice(0, size).join(" "), ...termsOf(words.slice(size), names)];
}

// A number must be whole, though it may begin a date.
function textTest(term) {
  const pattern = new RegExp(` ${term.replaceAll(".", "\\.")}${/\d$/.test(term) ? "(?!\\d)" : ""}`);
  return ({ text }) => pattern.test(text);
}

// If a player is called just that, it is about nobody else. Otherwise a part of a name will do.
function resultTest(term, field, names) {
  const isMeant = (name) => (names.has(term) ? name === term : ` ${name} `.includes(` ${term} `));
  return (entry) => entry[field].some(isMeant);
}

// The numbers, from 1, of the entries that a query describes.
export function search(query, entries) {
  const verbs = Object.entries({ winners: `wins win won ${t("wins win won")}`, losers: `loses lose lost ${t("loses lose lost")}` });
  const fields = new Map(verbs.flatMap(([field, words]) => words.split(" ").map((word) => [word, field])));
  const names = new Set(entries.flatMap((entry) => entry.names));
  const [terms, tests] = [termsOf(wordsOf(query.slice(0, 200)).split(" ").filter(Boolean), names), []];
  if (terms.length > 1 && fields.has(terms[0]) && !fields.has(terms[1])) terms.splice(0, 2, terms[1], terms[0]);
  while (terms.length) {
    const term = terms.shift();
    tests.push(fields.has(terms[0]) ? resultTest(term, fields.get(terms.shift()), names) : textTest(term));
  }
  return entries.flatMap((entry, index) => (tests.length && tests.every((test) => test(entry)) ? [index + 1] : []));
}
