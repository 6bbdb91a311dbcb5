// The main script of an exported page: chooses one of its games, by the list, a search or the address.

import { COMMANDS, buttonFor } from "./actions.js";
import { byId, fill, t } from "./elements.js";
import { viewer } from "./navigation.js";
import { search, searchEntry } from "./search.js";
import { notify, openGame, writeAddress } from "./viewer.js";

const GAMES = [...document.querySelectorAll("script[data-game]")];
const dataOf = (number) => JSON.parse(GAMES[number - 1].textContent);
// While scripts run, a <noscript> holds its HTML as text. Each game's has its label and its record.
const parse = (markup) => new DOMParser().parseFromString(markup, "text/html");
const previewOf = (game) => game.nextElementSibling.textContent;
const HEADINGS = parse(GAMES.map((game) => previewOf(game).match(/<h1>.*?<\/h1>/s)[0]).join(""));
const LABELS = [...HEADINGS.body.children].map((heading) => heading.textContent);
const recordOf = (number) => parse(previewOf(GAMES[number - 1]).match(/<pre>.*/s)[0]).querySelector("pre").textContent;
// The numbers of the games in the chooser, and what a search looks at, which is read at the first search.
let [listed, searchEntries, searchTimer] = [[], null, null];
// Safari refuses too many changes of history in a row.
const SEARCH_DELAY_MS = 300;

const NEIGHBOURS = {
  previousGame: () => listed.findLast((number) => number < viewer.game.number),
  nextGame: () => listed.find((number) => number > viewer.game.number),
};

function drawChooser() {
  byId("chooser").value = listed.includes(viewer.game.number) ? viewer.game.number : "";
  for (const [action, neighbour] of Object.entries(NEIGHBOURS)) {
    buttonFor(action).setAttribute("aria-disabled", !neighbour());
  }
}

function showGame(number, place) {
  openGame({ record: recordOf(number), ...dataOf(number), number }, place);
  drawChooser();
}

// The browser's Back then returns to the game before.
function turnTo(number) {
  if (!number) return;
  writeAddress();
  history.pushState(history.state, "", `#game=${number}&ply=0`);
  showGame(number);
}

function listGames() {
  const query = byId("search").value.trim();
  if (query) searchEntries ??= GAMES.map((_, index) => searchEntry(dataOf(index + 1), index + 1));
  listed = query ? search(query, searchEntries) : GAMES.map((_, index) => index + 1);
  // The number comes first, since a phone cuts the line short.
  const found = listed.length ? t("{number} found", { number: listed.length }) : t("None found");
  const count = new Option(found, "");
  count.disabled = true;
  const options = listed.map((number) => new Option(`${number}. ${LABELS[number - 1]}`, number));
  fill(byId("chooser"), query && count, options);
  if (!viewer.game) return;
  drawChooser();
  if (query) byId("chooser").value = "";
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const number = address.get("game") || "1";
  if (GAMES[number - 1]) return showGame(Number(number), address.get("ply") || "0");
  showGame(1);
  notify(t("This page has no game {number}, so here is the first.", { number }));
}

if (GAMES.length) {
  byId("viewer").hidden = false;
  byId("games").hidden = GAMES.length < 2;
  for (const [action, neighbour] of Object.entries(NEIGHBOURS)) COMMANDS[action] = () => turnTo(neighbour());
  byId("chooser").addEventListener("change", ({ target }) => turnTo(Number(target.value)));
  byId("search").addEventListener("input", listGames);
  // The search is kept with the page's place in the history, so that a reload returns to it.
  const keepSearch = () => history.replaceState({ query: byId("search").value }, "");
  byId("search").addEventListener("input", () => {
    clearTimeout(searchTimer);
    searchTimer = setTimeout(keepSearch, SEARCH_DELAY_MS);
  });
  byId("search").addEventListener("change", keepSearch);
  byId("search").value = history.state?.query ?? "";
  byId("search").addEventListener("keydown", ({ key, target }) => {
    if (key !== "Enter" || !listed.length) return;
    turnTo(listed[0]);
    target.blur();
  });
  addEventListener("hashchange", followAddress);
  addEventListener("popstate", keepSearch);
  listGames();
  followAddress();
}
