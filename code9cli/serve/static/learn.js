// The Learn screen: a learner's progress by idea, and one exercise at a time. The server judges every move.

import { byId, fill, html, isolated, t } from "../web/elements.js";
import { PuzzleScreen } from "../web/puzzle.js";
import { DATA, api, problemView, recall, remember } from "./client.js";
import { askName, button } from "./sheets.js";

let [exerciseId, isWaiting] = ["", false];

const screen = new PuzzleScreen(
  (action, move) => request(action, { exercise: exerciseId, move }, (feedback) => screen.showFeedback(feedback)),
  () => [button(t("Next"), goOn, "primary")],
);

// The address says what is being learned, so that a reload keeps it and the browser's Back leaves it.
// `idea` is missing for any idea or for the rules, and `lesson` is an index when lessons are taken in order.
function chosen() {
  const address = new URLSearchParams(location.hash.slice(1));
  return { idea: address.get("idea"), lesson: address.has("lesson") ? Number(address.get("lesson")) : null };
}

function addressOf(choice) {
  const parts = Object.entries(choice).filter(([, value]) => value !== null);
  return ["#exercise", new URLSearchParams(parts).toString()].filter(Boolean).join("&");
}

function progressInWords({ lessons_done: done, lessons, solved, tried, due }) {
  return [
    t("Lessons: {done} of {all}", { done, all: lessons }),
    tried > 0 && t("Puzzles: {done} of {all}", { done: solved, all: tried }),
    due > 0 && t("Due again: {number}", { number: due }),
  ]
    .filter(Boolean)
    .join(" · ");
}

function ideaButton(row) {
  const bar = html("progress", { value: row.lessons_done + row.solved, max: row.lessons + row.tried, "aria-hidden": true });
  const { idea, lessons_done: done, lessons } = row;
  const label = [row.title, bar, html("small.faint", {}, progressInWords(row))];
  // The rules have only lessons.
  const start = button(label, () => begin({ idea, lesson: idea ? null : done % lessons }), "idea.grow");
  return html("div.row", {}, start, done > 0 && button(t("Lessons again"), () => begin({ idea, lesson: 0 })));
}

function learnerDetails({ name, ideas, practise, isHandedOn }) {
  const rows = ideas.map((row) => html("p", {}, html("strong", {}, row.title), html("br"), progressInWords(row)));
  const rename = () =>
    askName(t("Rename"), name, t("Rename"), (typed) => api("/api/learn/rename", { name, new_name: typed }).then(drawProgress));
  const handOn = () => api("/api/learn/hand-on", { name }).then(drawProgress, (error) => fill(byId("notices"), problemView(error)));
  return html(
    "details.panel",
    {},
    html("summary", {}, html("strong", {}, isolated(name)), practise && [" · ", t("To practise: {idea}", { idea: practise })]),
    rows,
    isHandedOn && html("p.faint", {}, t("The next phone that starts with this name gets this learner.")),
    html("div.row.actions", {}, button(t("Rename"), rename), DATA.hasGuests && !isHandedOn && button(t("Hand on to a phone"), handOn)),
  );
}

async function drawProgress() {
  const name = byId("name").value;
  const reply = await api("/api/learn/progress", { name }).catch((error) => error);
  if (name !== byId("name").value) return;
  const { own, learners, notices } = reply;
  byId("ideas").hidden = !own;
  if (!own) return fill(byId("notices"), problemView(reply));
  fill(byId("notices"), notices.map((error) => problemView({ error })));
  fill(byId("ideas"), own.ideas.map(ideaButton));
  fill(byId("names"), learners.map((learner) => html("option", { value: learner.name })));
  fill(byId("learners"), learners.length > 0 && html("h2", {}, t("Everyone's progress")), learners.map(learnerDetails));
}

async function request(action, body, onReply) {
  if (isWaiting) return;
  isWaiting = true;
  const reply = await api(`/api/learn/${action}`, body).catch((error) => error);
  isWaiting = false;
  if (!reply.message) onReply(reply);
  else if (action === "next") screen.say("", "", [reply.message], [button(t("Back"), leave, "primary")]);
  else if (reply.isOver) screen.say("", "", [reply.message], [button(t("Next"), nextExercise, "primary")]);
  else screen.ask([reply.message]);
}

function nextExercise() {
  request("next", { name: byId("name").value, ...chosen() }, ({ id, title, ...question }) => {
    exerciseId = id;
    fill(byId("title"), title);
    screen.open(question);
  });
}

function goOn() {
  const { idea, lesson } = chosen();
  if (lesson !== null) history.replaceState(history.state, "", addressOf({ idea, lesson: lesson + 1 }));
  nextExercise();
}

function begin(choice) {
  if (!DATA.isHost && !byId("name").reportValidity()) return;
  remember("name", byId("name").value);
  history.pushState({ followsOverview: true }, "", addressOf(choice));
  followAddress();
}

function leave() {
  if (history.state?.followsOverview) return history.back();
  history.replaceState(null, "", location.pathname);
  followAddress();
}

function followAddress() {
  byId("exercise").hidden = !location.hash;
  byId("overview").hidden = Boolean(location.hash);
  if (location.hash) nextExercise();
  else drawProgress();
}

Object.assign(byId("name"), { value: recall("name", ""), maxLength: DATA.longestName, required: !DATA.isHost });
byId("name").addEventListener("input", drawProgress);
byId("start").addEventListener("submit", (event) => {
  event.preventDefault();
  begin({});
});
byId("leave").addEventListener("click", leave);
addEventListener("popstate", followAddress);
followAddress();
