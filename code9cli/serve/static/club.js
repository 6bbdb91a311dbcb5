// The Club screen: who is here, this evening's rounds and their results, and each player's practice.

import { byId, fill, html, isolated, nameLabel, t } from "../web/elements.js";
import { DATA, api, problemView, recall, remember } from "./client.js";
import { askFirst, button, choices, closeSheet, link, openSheet } from "./sheets.js";

const REFRESH_MILLISECONDS = 2000;

let [club, drawn, latestRequest, isOffline] = [null, "", 0, false];
// The host's ticks by name, with those of players who have not been seated yet. They last for the evening.
let ticks = new Map();
let size = recall("table-size", 4);

const members = () => [...new Set([...club.members, ...ticks.keys()])];
const isHere = (name) => ticks.get(name) ?? (!club.rounds.length || club.lastSeated.includes(name));
const showProblem = (error) => fill(byId("problem"), error && problemView(error));

// Every reply is the club as it is now. One that was overtaken is dropped.
async function request(url, body) {
  const number = ++latestRequest;
  try {
    const state = await api(url, body);
    if (body || isOffline) showProblem(null);
    isOffline = false;
    if (number === latestRequest) draw(state);
    return true;
  } catch (error) {
    isOffline = !body;
    showProblem(error);
    return false;
  }
}

function tick(name, value) {
  ticks.set(name, value);
  remember("ticks", { date: club.date, ticks: [...ticks] });
  drawCount();
}

function tableCard(table) {
  const { number, query, version, players, result, outcome, hasMoves, takesResult, isMine } = table;
  function enter(tapped) {
    const send = () => request(`/api/club/result${query}`, { seen: version, result: tapped === result ? "*" : tapped });
    if (!hasMoves || result !== "*") return send();
    askFirst(t("Table {number}", { number }), t("This game is still being played."), t("End it with this result"), send);
  }
  function resultButton(label, its) {
    const element = Object.assign(button(label, () => enter(its)), { disabled: !(DATA.isHost && takesResult) });
    element.setAttribute("aria-pressed", its === result);
    return element;
  }
  const title = html("strong.grow", {}, t("Table {number}", { number }));
  const open = link(result === "*" && !DATA.isHost ? t("Join") : t("Open"), `/table${query}`, isMine ? "primary" : "");
  return html(
    `section.panel.stack.${isMine ? "mine" : ""}`,
    { "aria-label": title.textContent },
    html("div.row", {}, title, (DATA.isHost || result === "draw") && resultButton(t("Draw"), "draw"), open),
    html("div.names", {}, players.map((player) => resultButton(html("span", {}, nameLabel(player)), `${player.suit}-wins`))),
    outcome && html("p.faint", {}, outcome),
  );
}

function roundPart({ number, tables }, isLatest) {
  const advice = DATA.isHost ? t("Tap each table's winner. Tap again to take it back.") : t("Find your name, and join your table.");
  return [
    html("h2", {}, t("Round {round}", { round: number })),
    isLatest && html("p.faint", {}, t("The first at each table starts."), " ", advice),
    html("div.tables", {}, tables.map(tableCard)),
  ];
}

async function seat(number, isAgain) {
  const body = { names: members().filter(isHere), size, number, is_again: isAgain };
  if (await request("/api/club/seat", body)) scrollTo({ top: 0, behavior: "instant" });
}

function seatNext() {
  const label = t("Seat round {round}", { round: club.nextRound });
  const open = club.rounds.flatMap(({ tables }) => tables).filter(({ result }) => result === "*").length;
  const send = () => seat(club.nextRound, false);
  if (open) askFirst(label, t("Tables with no result yet: {number}.", { number: open }), t("Seat it anyway"), send);
  else send();
}

function drawCount() {
  fill(byId("here"), t("Who is here? {number} of {all}", { number: members().filter(isHere).length, all: members().length }));
}

function drawAttendance() {
  const boxes = members().map((name) => {
    const box = html("input", { type: "checkbox", onchange: () => tick(name, box.checked) });
    return html("label.button", {}, Object.assign(box, { checked: isHere(name) }), isolated(name));
  });
  const again = club.nextRound - 1;
  fill(byId("members"), boxes);
  fill(
    byId("seat"),
    button(t("Seat round {round}", { round: club.nextRound }), seatNext, "primary.large"),
    club.canSeatAgain && button(t("Seat round {round} again", { round: again }), () => seat(again, true)),
  );
  drawCount();
}

async function showPractice(name) {
  const body = html("div.stack", { role: "status" }, `${t("Reviewing the games")}…`);
  const query = new URLSearchParams({ name });
  openSheet(name, body);
  try {
    const { advice, puzzles } = await api(`/api/club/practice?${query}`);
    const links = [link(t("Homework, to solve or print"), `/club/homework?${query}`, "primary"), link(t("The same, printed with answers"), `/club/homework?${query}&answers`)];
    fill(body, html("p", {}, advice), puzzles > 0 && links);
  } catch (error) {
    fill(body, problemView(error));
  }
}

function draw(state) {
  // Redrawing what has not changed would take the focus from a keyboard's user.
  const text = JSON.stringify(state);
  if (text === drawn) return;
  drawn = text;
  const stored = recall("ticks", {});
  if (state.date !== club?.date) ticks = new Map(stored.date === state.date ? stored.ticks : []);
  club = state;
  const [latest, ...earlier] = club.rounds;
  fill(byId("latest"), latest ? roundPart(latest, true) : !DATA.isHost && html("p", {}, t("No round has been seated yet.")));
  fill(byId("earlier"), earlier.map((round) => roundPart(round, false)));
  if (!DATA.isHost) return;
  byId("attendance").hidden = false;
  drawAttendance();
  const buttons = club.members.map((name) => button(isolated(name), () => showPractice(name)));
  fill(byId("practice"), buttons.length > 0 && [html("h2", {}, t("What to practise")), html("div.names", {}, buttons)]);
}

// Asks about each new name that is one slip away from a member's. The text stays until all are added.
function addNames([first, ...rest]) {
  drawAttendance();
  if (!first) return (byId("names").value = "");
  const add = (name) => () => {
    closeSheet();
    tick(name, true);
    addNames(rest);
  };
  if (!first.near) return add(first.name)();
  openSheet(
    t("Is {name} the same as {member}?", { name: first.name, member: first.near }),
    button(t("Yes, it is {name}", { name: first.near }), add(first.near), "primary"),
    button(t("No, {name} is new", { name: first.name }), add(first.name)),
  );
}

async function poll() {
  if (!document.hidden) await request("/api/club");
  setTimeout(poll, REFRESH_MILLISECONDS);
}

byId("add").addEventListener("submit", (event) => {
  event.preventDefault();
  showProblem(null);
  api("/api/club/names", { text: byId("names").value, members: members() }).then(addNames, showProblem);
});
const sizes = Object.fromEntries([2, 3, 4].map((number) => [number, t("Tables of {number}", { number })]));
fill(byId("size"), choices(t("Players"), sizes, size, (chosen) => remember("table-size", (size = Number(chosen)))));
poll();
