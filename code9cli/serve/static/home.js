// The Home screen: the ways to start, and the folder's games.

import { byId, fill, html, nameLabel, svg, t } from "../web/elements.js";
import { DATA, api } from "./client.js";
import { invitation, openSheet, startButton } from "./sheets.js";

const PAGE_SIZE = 30;
const REFRESH_MILLISECONDS = 3000;
const YEAR_IN_SECONDS = 365 * 24 * 3600;

let [count, latestRequest, shown, timer] = [PAGE_SIZE, 0, "", null];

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
  if (shown !== (shown = JSON.stringify(games))) fill(byId("games"), games.map(gameRow));
}

function addRecord() {
  const label = t("Paste a record here");
  const text = html("textarea", { placeholder: label, "aria-label": label, spellcheck: false });
  const file = html("input", { type: "file", "aria-label": t("Or choose a file") });
  const [problem, add] = startButton(t("Add"), "/api/games/upload", () => file.files[0] ?? new Blob([text.value]));
  text.addEventListener("input", () => (file.value = ""));
  file.addEventListener("change", () => file.files[0] && add.click());
  openSheet(t("Add a record"), text, file, problem, add);
}

async function showInvitation() {
  fill(byId("invitation"), html("h2", {}, t("Scan to join from a phone")), await invitation());
  byId("invitation").hidden = false;
}

Object.assign(byId("language"), { value: document.documentElement.lang, disabled: false });
byId("language").addEventListener("change", ({ target }) => {
  document.cookie = `code9-language=${target.value}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
  location.reload();
});
byId("search").addEventListener("input", refresh);
byId("more").addEventListener("click", () => {
  count *= 3;
  refresh();
});
byId("add").addEventListener("click", addRecord);
document.addEventListener("visibilitychange", refresh);
addEventListener("pageshow", refresh);
if (DATA.isHost && DATA.hasGuests) showInvitation();
