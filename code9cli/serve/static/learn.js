// The Learn screen: a learner's progress by idea, and one exercise at a time. The server judges every move.

import { byId, fill, html, isolated, t } from "../web/elements.js";
import { PuzzleScreen } from "../web/puzzle.js";
import { DATA, api, problemView, recall, remember } from "./client.js";
import { askToRename, showInSheet } from "./renaming.js";
import { askFirst, button, closeSheet, openSheet } from "./sheets.js";

const REFRESH_MILLISECONDS = 4000;
const UNLOAD_MILLISECONDS = 2000;

let [exerciseId, isWaiting, drawnLearners] = ["", false, ""];
// Why the exercise was left, to show on the overview.
let refusal = null;
// The name in the field may have been changed by the host since, so the learner's id goes with it.
let learner = recall("learner", {});

const who = () => ({ name: byId("name").value, learner: byId("name").value === learner.name ? learner.id : "" });

function followLearner(current) {
  if (who().learner && current.name !== learner.name) remember("name", (byId("name").value = current.name));
  if (current.id || who().learner) remember("learner", (learner = { name: byId("name").value, id: current.id }));
}

const screen = new PuzzleScreen(
  (action, move) => request(action, { exercise: exerciseId, move }, (feedback) => screen.showFeedback(feedback)),
  () => [button(t("Next"), goOn, "primary")],
);

// The address says what is being learned, so that a reload keeps it and the browser's Back leaves it.
// `idea` is missing for any idea or for the rules, and `lesson` is an index when lessons are taken in order.
// With `rules`, only those lessons on the rules are taken that are not done.
function chosen() {
  const address = new URLSearchParams(location.hash.slice(1));
  const lesson = address.has("lesson") ? Number(address.get("lesson")) : null;
  return { idea: address.get("idea"), lesson, rules: address.has("rules") };
}

function addressOf(choice) {
  const parts = Object.entries(choice).filter(([, value]) => value !== null);
  return ["#exercise", new URLSearchParams(parts).toString()].filter(Boolean).join("&");
}

const firstTries = (rows) => {
  const sum = (key) => rows.reduce((total, row) => total + row[key], 0);
  return sum("first_tries") > 0 && t("First try: {done} of {all}", { done: sum("right_at_first"), all: sum("first_tries") });
};

function progressInWords({ lessons_done: done, lessons, solved, tried, due }, ...more) {
  return [
    t("Lessons: {done} of {all}", { done, all: lessons }),
    tried > 0 && t("Puzzles: {done} of {all}", { done: solved, all: tried }),
    due > 0 && t("Due again: {number}", { number: due }),
    ...more,
  ]
    .filter(Boolean)
    .join(" · ");
}

function ideaButton(row) {
  const bar = html("progress", { value: row.lessons_done + row.solved, max: row.lessons + row.tried, "aria-hidden": true });
  const { idea, lessons_done: done, lessons } = row;
  const label = [row.title, bar, html("small.faint", {}, progressInWords(row))];
  // The rules have only lessons.
  const choice = idea ? { idea } : done < lessons ? { rules: true } : { lesson: 0 };
  const start = button(label, () => begin(choice), "idea.grow");
  return html("div.row", {}, start, done > 0 && button(t("Lessons again"), () => begin({ idea, lesson: 0 })));
}

const codeInWords = (name, code) => t("On the new phone, open Learn, type {name}, and then this code: {code}", { name, code });

function learnerDetails({ name, ideas, practise, code }) {
  const rows = ideas.map((row) => html("p", {}, html("strong", {}, row.title), html("br"), progressInWords(row, firstTries([row]))));
  const act = (action, body) => api(`/api/learn/${action}`, { name, ...body }).finally(drawProgress);
  const showProblem = (error) => openSheet(name, problemView(error));
  const handOn = () => act("hand-on").then((reply) => openSheet(name, html("p", {}, codeInWords(name, reply.code))), showProblem);
  const remove = () => act("remove").catch(showProblem);
  const summary = [firstTries(ideas), practise && t("To practise: {idea}", { idea: practise })].filter(Boolean);
  const details = html(
    "details.panel",
    { "data-name": name },
    html("summary", {}, html("strong", {}, isolated(name)), summary.map((part) => ` · ${part}`)),
    rows,
    code && html("p.faint", {}, codeInWords(name, code)),
    html(
      "div.row.actions",
      {},
      button(t("Rename or join"), () => askToRename(name, (body) => act("rename", body))),
      DATA.hasGuests && button(t("Hand on to a phone"), handOn),
      button(t("Remove"), () => askFirst(name, t("All that this learner has done will be deleted."), t("Yes, remove"), remove), "danger"),
    ),
  );
  details.open = [...byId("learners").querySelectorAll("[open]")].some(({ dataset }) => dataset.name === name);
  return details;
}

function askForCode() {
  const field = html("input.grow", { "aria-label": t("Code"), inputmode: "numeric", autocomplete: "off" });
  function onsubmit(event) {
    event.preventDefault();
    api("/api/learn/take-over", { ...who(), code: field.value }).then(closeSheet, showInSheet).then(drawProgress);
  }
  openSheet(t("Code"), html("form.row", { onsubmit }, field, html("button.button.primary", {}, t("Carry on"))));
}

async function drawProgress() {
  const [asked, earlierRefusal] = [who(), refusal];
  refusal = null;
  const reply = await api("/api/learn/progress", asked).catch((error) => error);
  if (asked.name !== byId("name").value) return;
  const { own, learners, notices, needsCode } = reply;
  byId("ideas").hidden = !own;
  if (!own) return fill(byId("notices"), problemView(reply), needsCode && button(t("Type the code"), askForCode, "primary"));
  followLearner(reply.learner);
  fill(byId("notices"), earlierRefusal && html("p.notice", {}, earlierRefusal.message), notices.map((error) => problemView({ error })));
  fill(byId("ideas"), own.ideas.map(ideaButton));
  drawLearners(learners);
}

// The host's list keeps up with the pupils. It is left alone while nothing changes, to keep the focus.
function drawLearners(learners) {
  if (JSON.stringify(learners) === drawnLearners) return;
  drawnLearners = JSON.stringify(learners);
  fill(byId("names"), learners.map(({ name }) => html("option", { value: name })));
  fill(byId("learners"), learners.length > 0 && html("h2", {}, t("Everyone's progress")), learners.map(learnerDetails));
}

async function followPupils() {
  if (!document.hidden && !location.hash) {
    // A lost server is reported when the host next does something.
    const { learners, notices = [] } = await api("/api/learn/learners").catch(() => ({}));
    if (learners) drawLearners(learners);
    byId("notices").append(...notices.map((text) => html("p.problem", {}, text)));
  }
  setTimeout(followPupils, REFRESH_MILLISECONDS);
}

async function request(action, body, onReply) {
  if (isWaiting) return;
  isWaiting = true;
  const reply = await api(`/api/learn/${action}`, body).catch((error) => error);
  isWaiting = false;
  if (!reply.message) {
    followLearner(reply.learner);
    if (location.hash) onReply(reply);
  } else if (action === "next") {
    // There is no grid to show, so the overview says why.
    refusal = reply;
    // Firefox fails a request when the page is reloaded. To leave at once would take the exercise out of the address.
    if (reply.isUnanswered) setTimeout(() => location.hash && refusal === reply && leave(), UNLOAD_MILLISECONDS);
    else leave();
  } else if (reply.isOver) screen.say("", "", [reply.message], [button(t("Next"), nextExercise, "primary")]);
  else screen.ask([reply.message]);
}

function nextExercise() {
  request("next", { ...who(), ...chosen() }, ({ id, title, task, position }) => {
    exerciseId = id;
    showExercise(true);
    fill(byId("title"), title);
    screen.open({ task, position });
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
  if (location.hash) return;
  history.pushState({ followsOverview: true }, "", addressOf(choice));
  followAddress();
}

function leave() {
  if (history.state?.followsOverview) return history.back();
  history.replaceState(null, "", location.pathname);
  followAddress();
}

function showExercise(isShown) {
  byId("exercise").hidden = !isShown;
  byId("overview").hidden = isShown;
}

function followAddress() {
  if (location.hash) return nextExercise();
  showExercise(false);
  drawProgress();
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
if (DATA.isHost) setTimeout(followPupils, REFRESH_MILLISECONDS);
