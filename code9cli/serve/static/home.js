// The Home screen: the ways to start, and the folder's games.

import { byId, fill, html, nameLabel, svg, t } from "../web/elements.js";
import { DATA, api } from "./client.js";
import { askFirst, button, invitation, openSheet, startButton } from "./sheets.js";

const PAGE_SIZE = 30;
const REFRESH_MILLISECONDS = 3000;
const YEAR_IN_SECONDS = 365 * 24 * 3600;

// The address holds the search and the length of the list, so that Back returns to the same place.
const address = new URLSearchParams(location.search);
let [count, latestRequest, shown, timer] = [Number(address.get("count")) || PAGE_SIZE, 0, "", null];

function gameRow({ url, download, kind, players, status, about }) {
  const names = players.map((player) => html("span", {}, nameLabel(player)));
  const arrow = svg("svg", { viewBox: "0 0 24 24", class: "icon" }, svg("path", { d: "M12 4v11m-5-5l5 5 5-5M5 20h14" }));
  return html(
    `li.panel.${kind}`,
    {},
    html(
      "a.game",
      { href: url },
      html("span.players", {}, names),
      html("bdi.status", {}, status),
      html("small.faint", {}, html("bdi", {}, about)),
    ),
    html("a.button", { href: download, "aria-label": t("Download"), title: t("Download") }, arrow),
  );
}

function countInWords(total, isComplete) {
  if (!isComplete) return `${t("Reading the folder")}…`;
  if (total) return total === 1 ? t("1 game") : t("{number} games", { number: total });
  return byId("search").value.trim() ? t("No game matches.") : t("No games yet. Every game is saved here by itself.");
}

// Asks again every few seconds, so that a new table shows on every phone.
async function refresh() {
  clearTimeout(timer);
  if (document.hidden) return;
  const request = ++latestRequest;
  const query = new URLSearchParams({ query: byId("search").value, count });
  const { games, total, isComplete, message } = await api(`/api/games?${query}`).catch((error) => error);
  if (request !== latestRequest) return;
  timer = setTimeout(refresh, isComplete === false ? 50 : REFRESH_MILLISECONDS);
  const status = message ?? countInWords(total, isComplete);
  if (byId("count").textContent !== status) fill(byId("count"), status);
  if (!games) return;
  byId("more").hidden = games.length >= Math.min(total, DATA.mostRows);
  // Redrawing an unchanged list would take the focus from a keyboard's user.
  const isFirst = !shown;
  if (shown !== (shown = JSON.stringify(games))) fill(byId("games"), games.map(gameRow));
  if (isFirst && history.state?.top) scrollTo({ top: history.state.top, behavior: "instant" });
}

function keepPlace() {
  const parts = [["query", byId("search").value], ["count", count > PAGE_SIZE && count]].filter(([, value]) => value);
  history.replaceState({ top: scrollY }, "", parts.length ? `/?${new URLSearchParams(parts)}` : "/");
}

async function upload(file, text) {
  // A file that has changed since it was chosen can't be read again.
  const content = await file?.arrayBuffer().catch(() => {
    throw new Error(t("The file has changed. Choose it again."));
  });
  return api(`/api/games/upload?${new URLSearchParams({ name: file?.name ?? "" })}`, new Blob([content ?? text]));
}

function addRecord() {
  const label = t("Paste a record here");
  const text = html("textarea", { placeholder: label, "aria-label": label, spellcheck: false });
  const file = html("input", { type: "file", "aria-label": t("Or choose a file") });
  const [problem, add] = startButton(t("Add"), () => upload(file.files[0], text.value));
  // Or else choosing the same file again would be no change.
  file.addEventListener("click", () => (file.value = ""));
  text.addEventListener("input", () => (file.value = ""));
  file.addEventListener("change", () => file.files[0] && add.click());
  openSheet(t("Add a record"), text, file, problem, add);
}

async function showInvitation() {
  const warning = t("Every phone will have to scan the new code. They keep their seats.");
  const renew = () => api("/api/invitation/renew", {}).finally(showInvitation);
  const renewal = button(t("Make a new link"), () => askFirst(t("Make a new link"), warning, t("Shut out the old link"), renew));
  fill(byId("invitation"), html("h2", {}, t("Scan to join from a phone")), await invitation(), renewal);
  byId("invitation").hidden = false;
}

Object.assign(byId("language"), { value: document.documentElement.lang, disabled: false });
byId("language").addEventListener("change", ({ target }) => {
  document.cookie = `code9-language=${target.value}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
  location.reload();
});
byId("search").value = address.get("query") ?? "";
if (address.has("added")) {
  const [added, known] = ["added", "known"].map((name) => Number(address.get(name)));
  fill(byId("added"), t("Games added: {number}.", { number: added }), known > 0 && [" ", t("Already here: {number}.", { number: known })]);
  byId("added").hidden = false;
  byId("added").scrollIntoView();
}
byId("search").addEventListener("input", () => {
  byId("added").hidden = true;
  refresh();
});
byId("games").addEventListener("click", keepPlace);
byId("more").addEventListener("click", () => {
  count *= 3;
  refresh();
});
byId("add").addEventListener("click", addRecord);
document.addEventListener("visibilitychange", refresh);
addEventListener("pageshow", refresh);
if (DATA.isHost && DATA.hasGuests) showInvitation();
