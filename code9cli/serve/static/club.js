// The Club screen: an evening's rounds and their results and, for the host, who is here and the members.

import { byId, fill, html, isolated, nameLabel, t } from "../web/elements.js";
import { DATA, problemView } from "./client.js";
import { chooseEvening, chosenEvening, follow } from "./club_client.js";
import { addNames, membersPart } from "./club_members.js";
import { askFirst, button, choices, link, select } from "./sheets.js";

let [club, size] = [null, null];
// What each part of the screen shows, so that one that has not changed keeps the focus and an open list.
const drawn = new Map();

const showProblem = (error) => fill(byId("problem"), error && problemView(error));
const { send, refresh } = follow("/api/club", draw, (error) => fill(byId("connection"), error && problemView(error)));

function redraw(id, data, content) {
  const text = JSON.stringify(data);
  if (drawn.get(id) !== text) fill(byId(id), content());
  drawn.set(id, text);
}

// Resolves to whether the change was made. `question` is the title and the yes, should the server ask first.
async function change(action, body, [title, yes] = []) {
  showProblem(null);
  try {
    await send(action, body);
    return true;
  } catch (error) {
    drawn.clear();
    if (error.isQuestion) askFirst(title, error.message, yes, () => change(action, { ...body, is_sure: true }));
    else showProblem(error);
    return false;
  }
}

function tableCard({ number, query, version, players, devices, result, ending, hasMoves, takesResult }) {
  const [title, isMine] = [t("Table {number}", { number }), devices.includes(DATA.device)];
  function enter(tapped) {
    const enterIt = () => change("result", { seen: version, result: tapped === result ? "*" : tapped });
    if (ending) askFirst(title, `${ending}.`, t("Change this result"), enterIt);
    else if (hasMoves && result === "*") askFirst(title, t("This game is still being played."), t("End it with this result"), enterIt);
    else enterIt();
  }
  function resultButton(label, its) {
    const element = Object.assign(button(label, () => enter(its)), { disabled: !(DATA.isHost && takesResult) });
    element.setAttribute("aria-pressed", its === result);
    return element;
  }
  const mayJoin = result === "*" && !DATA.isHost && club.evening === club.tonight;
  const open = query && link(mayJoin ? t("Join") : t("Open"), `/table${query}`, isMine ? "primary" : "");
  return html(
    `section.panel.stack.${isMine ? "mine" : ""}`,
    { "aria-label": title },
    html("div.row", {}, html("strong.grow", {}, title), (DATA.isHost || result === "draw") && resultButton(t("Draw"), "draw"), open),
    html("div.names", {}, players.map((player) => resultButton(html("span", {}, nameLabel(player)), `${player.suit}-wins`))),
    ending && html("p.faint", {}, ending),
  );
}

async function seat(round, aim) {
  const label = t("Seat round {round} again", { round: round.number });
  const body = { date: club.tonight, number: round.number, seen: round.version, size: aim };
  chooseEvening("");
  size = aim;
  if (await change("seat", body, [label, t("Seat it anyway")])) scrollTo({ top: 0, behavior: "instant" });
}

function takeBackButton({ number, version }) {
  const [label, body] = [t("Take back round {round}", { round: number }), { date: club.evening, number, seen: version }];
  const takeBack = () => change("take-back", body, [label, t("Take it back anyway")]);
  return button(label, () => askFirst(label, t("Its tables will be removed."), t("Yes, remove the round"), takeBack), "danger");
}

function repeatsPart(round, { notice, size: better }) {
  const label = t("Seat it again at tables of {number}", { number: better });
  return [html("p.notice", {}, notice), better && button(label, () => seat(round, better))];
}

function roundPart(round, isInPlay) {
  const advice = DATA.isHost ? t("Tap each table's winner. Tap again to take it back.") : t("Find your name, and join your table.");
  return [
    html("h2", {}, t("Round {round}", { round: round.number }), club.evening !== club.tonight && html("span.faint", {}, " · ", club.evening)),
    isInPlay && club.repeats && repeatsPart(round, club.repeats),
    isInPlay && html("p.faint", {}, t("The first at each table starts."), " ", advice),
    html("div.tables", {}, round.tables.map(tableCard)),
    DATA.isHost && round.isUnplayed && html("div.changes", {}, takeBackButton(round)),
  ];
}

const roundsOfTonight = () => (club.evening === club.tonight ? club.rounds : []);

function seatButtons() {
  const [last] = roundsOfTonight();
  const label = t("Seat round {round}", { round: club.nextRound });
  function seatNext() {
    const open = roundsOfTonight().flatMap(({ tables }) => tables).filter(({ result }) => result === "*").length;
    const next = { number: club.nextRound };
    const seatIt = () => seat(next, size);
    if (open) askFirst(label, t("Results that are still missing: {number}.", { number: open }), t("Seat it anyway"), seatIt);
    else seatIt();
  }
  return [
    button(label, seatNext, "primary.large"),
    last?.isUnplayed && button(t("Seat round {round} again", { round: last.number }), () => seat(last, size)),
  ];
}

function drawAttendance() {
  const active = club.members.filter(({ isActive }) => isActive);
  const [here, all] = [active.filter(({ isHere }) => isHere).length, active.length];
  const tick = (names, isHere) => change("attend", { names, is_here: isHere });
  const tickAll = () => tick(active.map(({ name }) => name), here < all);
  redraw("here", active, () => [
    html("h2.grow", {}, t("Who is here? {number} of {all}", { number: here, all })),
    all > 0 && button(here < all ? t("Tick all") : t("Untick all"), tickAll),
  ]);
  redraw("members", active.map(({ name }) => name), () =>
    active.map(({ name }) => html("label.button", {}, html("input", { type: "checkbox", onchange: ({ target }) => tick([name], target.checked) }), isolated(name))),
  );
  byId("members").querySelectorAll("input").forEach((box, index) => (box.checked = active[index].isHere));
  size ??= club.size;
  const sizes = Object.fromEntries([2, 3, 4].map((number) => [number, t("Tables of {number}", { number })]));
  redraw("size", size, () => choices(t("Players"), sizes, size, (chosen) => drawn.set("size", String((size = Number(chosen))))));
  const [last] = roundsOfTonight();
  redraw("seat", [club.nextRound, last?.version], seatButtons);
}

function eveningChooser() {
  const names = Object.fromEntries(club.evenings.map((date, index) => [index, date === club.tonight ? t("This evening") : date || "?"]));
  function choose({ target }) {
    // The latest is not pinned, so that the page goes on to the next evening by itself.
    chooseEvening(target.value === "0" ? "" : club.evenings[target.value]);
    refresh();
  }
  const isObvious = club.evenings.every((date) => date === club.tonight);
  return !isObvious && [html("strong", {}, t("Evening")), select(t("Evening"), names, club.evenings.indexOf(club.evening), choose)];
}

function noticesPart({ notices, membersError }) {
  const [error, help] = membersError ?? [];
  const [first, ...others] = notices;
  return [
    error && problemView({ error, help: [help, t("No round can be seated until that file is corrected.")].filter(Boolean) }),
    others.length ? html("details", {}, html("summary", {}, first, " ", t("And {number} more like these.", { number: others.length })), others.map((text) => html("p", {}, text))) : first && html("p.notice", {}, first),
  ];
}

function draw(state) {
  club = state;
  const [isTonight, [latest, ...earlier]] = [club.evening === club.tonight, club.rounds];
  byId("standings").search = location.search;
  redraw("notices", [club.notices, club.membersError], () => noticesPart(club));
  redraw("evening", [club.evenings, club.evening, club.tonight], eveningChooser);
  redraw("latest", [latest, isTonight, club.evening, club.repeats], () =>
    latest ? roundPart(latest, isTonight) : !DATA.isHost && html("p", {}, t("No round has been seated yet.")),
  );
  redraw("earlier", [earlier, isTonight], () => earlier.map((round) => roundPart(round, false)));
  if (!DATA.isHost) return;
  // A new evening starts with who is here. Once it has a round, that comes first.
  const [attendance, above] = [byId("attendance"), byId(isTonight ? "latest" : "notices")];
  if (attendance.previousElementSibling !== above) above.after(attendance);
  attendance.hidden = !isTonight && (Boolean(chosenEvening()) || club.evenings.includes(club.tonight));
  drawAttendance();
  redraw("people", club.members.map(({ name, isActive, group, hasPlayed }) => [name, isActive, group, hasPlayed]), () => membersPart(club.members, send));
}

byId("add").addEventListener("submit", (event) => {
  event.preventDefault();
  showProblem(null);
  addNames(byId("names"), send).catch(showProblem);
});
