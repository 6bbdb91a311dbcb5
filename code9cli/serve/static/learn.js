// The Learn screen: a learner's progress by idea, and one exercise at a time. The server judges every move.

import { Board } from "../web/board.js";
import { byId, fill, html, isolated, sign, t, withCards } from "../web/elements.js";
import { orderIn, whyIllegal } from "../web/rules.js";
import { turnOrder } from "../web/worksheet.js";
import { DATA, api, problemView, recall, remember } from "./client.js";
import { button } from "./sheets.js";

// The idea chosen, if any, the exercise's id, and the question now asked: its task, position and legal moves.
const current = {};
let isWaiting = false;

const board = new Board(byId("board"), {
  onMove: (move) => send("move", { move }),
  onWrongTry: (from, to) => ask([whyIllegal(current.question.position, from, to)]),
});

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
  return button([row.title, bar, html("small.faint", {}, progressInWords(row))], () => begin(row.idea), "idea");
}

function learnerDetails({ name, ideas }) {
  const rows = ideas.map((row) => html("p", {}, html("strong", {}, row.title), html("br"), progressInWords(row)));
  return html("details.panel", {}, html("summary", {}, isolated(name)), rows);
}

async function drawProgress() {
  const name = byId("name").value;
  const reply = await api("/api/learn/progress", { name }).catch((error) => error);
  if (name !== byId("name").value) return;
  const { own, learners, notices } = reply;
  if (!own) return fill(byId("notices"), problemView(reply));
  fill(byId("notices"), notices.map((error) => problemView({ error })));
  fill(byId("ideas"), own.ideas.map(ideaButton));
  fill(byId("names"), learners.map((learner) => html("option", { value: learner.name })));
  fill(byId("learners"), learners.length > 0 && html("h2", {}, t("Everyone's progress")), learners.map(learnerDetails));
}

function say(kind, heading, sentences, buttons) {
  const hadFocus = byId("actions").contains(document.activeElement);
  byId("said").className = `below panel ${kind}`;
  const paragraphs = sentences.map((text) => html("p", { dir: "auto" }, withCards(text)));
  fill(byId("said"), heading && html("h2", {}, heading), paragraphs).scrollTop = 0;
  fill(byId("actions"), buttons);
  if (hadFocus) byId("actions").lastChild?.focus();
}

// Shows the question's position, and waits for a move.
function ask(remarks = [], state = {}) {
  const { task, position, legal } = current.question;
  board.set({ position, legal, ...state });
  const buttons = [button(t("Hint"), () => send("hint")), button(t("Show the answer"), () => send("answer"))];
  say("", "", remarks, buttons);
  byId("said")[remarks.length ? "append" : "prepend"](html("p", {}, sign(position[0]), " ", html("strong", {}, task)));
  if (orderIn(position).length > 2) byId("said").append(html("p.faint", {}, turnOrder(position)));
}

function showFeedback({ kind, heading, sentences, moves, question }) {
  const before = current.question.position;
  current.question = question;
  if (kind === "hint") ask([[heading, ...sentences].join(" ")]);
  else if (kind === "right") {
    say("good", heading, sentences, []);
    board.playOut(before, moves, (last) => ask([[heading, ...sentences].join(" ")], { last }));
  } else {
    const next = kind === "wrong" ? button(t("Try again"), () => ask(), "primary") : button(t("Next"), nextExercise, "primary");
    say({ wrong: "mistake", solved: "good" }[kind] ?? "", heading, sentences, [next]);
    board.playOut(before, moves);
  }
}

async function request(action, body, onReply) {
  if (isWaiting) return;
  isWaiting = true;
  const reply = await api(`/api/learn/${action}`, body).catch((error) => error);
  isWaiting = false;
  if (!reply.message) onReply(reply);
  else if (action !== "next" && !reply.isOver) ask([reply.message]);
  else say("", "", [reply.message], [button(t("Next"), () => begin(null), "primary")]);
}

const send = (action, body) => request(action, { exercise: current.id, ...body }, showFeedback);

function nextExercise() {
  request("next", { name: byId("name").value, idea: current.idea }, ({ id, title, ...question }) => {
    Object.assign(current, { id, question });
    fill(byId("title"), title);
    ask([], { still: true });
  });
}

// The exercise has an address of its own, so that the browser's Back returns to the overview.
function begin(idea) {
  current.idea = idea;
  remember("name", byId("name").value);
  if (!location.hash) history.pushState(null, "", "#exercise");
  followAddress();
}

function followAddress() {
  byId("exercise").hidden = !location.hash;
  byId("overview").hidden = Boolean(location.hash);
  if (location.hash) nextExercise();
  else drawProgress();
}

Object.assign(byId("name"), { value: recall("name", ""), maxLength: DATA.longestName });
byId("name").addEventListener("input", drawProgress);
byId("start").addEventListener("submit", (event) => {
  event.preventDefault();
  begin(null);
});
byId("leave").addEventListener("click", () => {
  history.replaceState(null, "", location.pathname);
  followAddress();
});
addEventListener("popstate", followAddress);
followAddress();
