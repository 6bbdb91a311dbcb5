// The Home screen: the ways to start, and the folder's games.

import { byId, fill, html, nameLabel, svg, t } from "../web/elements.js";
import { DATA, api, problemView } from "./client.js";
import { askFirst, button, closeSheet, invitation, openSheet } from "./sheets.js";

const PAGE_SIZE = 30;
const REFRESH_MILLISECONDS = 3000;
const ADDRESS_DELAY_MILLISECONDS = 300;
const INVITATION_MILLISECONDS = 60_000;
const YEAR_IN_SECONDS = 365 * 24 * 3600;

// The address holds the search and the length of the list, so that Back and a reload return to the same place.
const address = new URLSearchParams(location.search);
let [count, latestRequest, shown, timer] = [Number(address.get("count")) || PAGE_SIZE, 0, "", null];
let [addressTimer, invitedBy] = [null, ""];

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

async function upload(file) {
  // A file that has changed since it was chosen can't be read again.
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(t("The file has changed. Choose it again."));
  });
  return api(`/api/games/upload?${new URLSearchParams({ name: file.name })}`, new Blob([content]));
}

function countsInWords({ added, updated, known, kept }) {
  const sentences = [
    added && t("Games added: {number}.", { number: added }),
    updated && t("Already here, and now brought up to date: {number}.", { number: updated }),
    known && t("Already here: {number}.", { number: known }),
    kept && t("Already here, and left unchanged: {number}. Other people play in those, so new moves must be made at the game itself.", { number: kept }),
  ];
  return sentences.filter(Boolean).join(" ");
}

// A bad file doesn't hold up the others. If there was one, it returns what to show of every file.
async function addFiles(files) {
  const [replies, reports] = [[], []];
  for (const file of files) {
    const reply = await upload(file).catch((error) => error);
    if (reply.counts) replies.push(reply);
    const name = files.length > 1 && [html("strong", {}, file.name), ": "];
    reports.push(html("div", {}, name, reply.counts ? countsInWords(reply.counts) : problemView(reply)));
  }
  if (replies.length < files.length) return reports;
  closeSheet();
  const { counts, file = "", url } = files.length === 1 ? replies[0] : {};
  if (counts?.added === 1 && Object.keys(counts).length === 1) return location.assign(url);
  byId("search").value = file;
  Object.assign(fill(byId("added"), reports), { hidden: false }).scrollIntoView();
  keepPlace();
  refresh();
}

function addRecord() {
  const label = t("Paste a record here");
  const text = html("textarea", { placeholder: label, "aria-label": label, spellcheck: false });
  const chooser = html("input", { type: "file", multiple: "" });
  const problems = html("div.stack", { role: "alert" });
  const add = button(t("Add"), () => send([new File([text.value], "")]), "primary.large");
  async function send(files) {
    add.disabled = chooser.disabled = true;
    fill(problems, await addFiles(files)).scrollIntoView();
    add.disabled = chooser.disabled = false;
    // Or else choosing the same file again would be no change.
    chooser.value = "";
  }
  chooser.addEventListener("change", () => chooser.files.length && send([...chooser.files]));
  openSheet(t("Add a record"), text, add, html("label.stack", {}, t("Or choose files"), chooser), problems);
}

async function showInvitation() {
  const warning = t("Every phone will have to scan the new code. They keep their seats.");
  const renew = () => api("/api/invitation/renew", {}).finally(showInvitation);
  const renewal = button(t("Make a new link"), () => askFirst(t("Make a new link"), warning, t("Shut out the old link"), renew));
  const panel = html("div", {}, html("h2", {}, t("Scan to join from a phone")), await invitation(), renewal);
  if (invitedBy !== (invitedBy = panel.querySelector(".link")?.textContent ?? null) || !invitedBy) fill(byId("invitation"), [...panel.children]);
  byId("invitation").hidden = false;
}

Object.assign(byId("language"), { value: document.documentElement.lang, disabled: false });
byId("language").addEventListener("change", ({ target }) => {
  document.cookie = `code9-language=${target.value}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
  location.reload();
});
byId("search").value = address.get("query") ?? "";
byId("search").addEventListener("input", () => {
  byId("added").hidden = true;
  refresh();
  // Safari refuses too many changes of address in a row.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(keepPlace, ADDRESS_DELAY_MILLISECONDS);
});
byId("games").addEventListener("click", keepPlace);
byId("more").addEventListener("click", () => {
  count *= 3;
  keepPlace();
  refresh();
});
byId("add").addEventListener("click", addRecord);
document.addEventListener("visibilitychange", refresh);
addEventListener("pageshow", refresh);
if (DATA.isHost && DATA.hasGuests) {
  showInvitation();
  // The link expires after a pause, and the page may be open all that time.
  setInterval(showInvitation, INVITATION_MILLISECONDS);
}
