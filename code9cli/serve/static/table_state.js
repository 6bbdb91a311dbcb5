// What the Table screen knows of its game, and how it sends an action. table_screen.py makes the state.

import { pauseTaps } from "../web/double_taps.js";
import { fill, html, moveLabel, t } from "../web/elements.js";
import { play } from "../web/rules.js";
import { DATA, api, listen } from "./client.js";
import { askFirst, closeSheet } from "./sheets.js";

const SILENCE_MILLISECONDS = 25_000;

export const table = {
  state: DATA.state,
  // What this device alone shows, until the game changes:
  //   replacing  the ply whose move is being mended, and swapping, whether the layout is
  //   hint       the suggested move
  //   remark     a text under the board, and refused, the illegal move that it is about
  view: {},
  connectionProblem: "",
  onChange: () => {},
};
let [eventsSeen, isSending] = [0, false];

export function show(view) {
  closeSheet();
  table.view = view;
  table.onChange();
}

let destination = "";
addEventListener("pageshow", () => (destination = ""));

// Both a reply and an event tell of the next game, and loading it twice would cut off the first load.
export function leaveFor(url) {
  if (url !== destination) location.assign((destination = url));
}

function receive(state) {
  const before = table.state;
  const hasNews = state.notice !== before.notice || state.question?.id !== before.question?.id;
  if (state.version !== before.version || hasNews) table.view = {};
  // Nothing may hide a question, and a dialog about a game that has just ended is out of date.
  const isInterrupted = (hasNews && state.question?.agree) || (before.turn && !state.turn);
  if (isInterrupted && document.querySelector("dialog[open]")) {
    closeSheet();
    pauseTaps();
  }
  // The server has restarted, and doesn't know of it.
  if (before.question && !state.question && !state.notice && state.version === before.version) {
    table.view = { remark: before.question.isMine ? t("The question is off. Ask it again.") : t("The question is off.") };
  }
  table.state = state;
  const [next, wasNext] = [state, before].map(({ nextGame, sequel }) => nextGame || sequel);
  if (next && !wasNext) leaveFor(next);
  table.onChange();
}

export const ask = (name, body = {}) => api(`/api/table/${name}${location.search}`, body);

// Rejects with the server's refusal.
export async function send(name, body = {}, seen = table.state.version) {
  const eventsBefore = eventsSeen;
  const reply = await ask(name, { ...body, seen }).catch((error) => error);
  // If an event came meanwhile, the stream is alive, and may already be ahead of this reply.
  if (reply.state && eventsSeen === eventsBefore) receive(reply.state);
  if (reply instanceof Error) throw reply;
}

export async function act(name, body = {}, seen = table.state.version) {
  if (isSending) return;
  isSending = true;
  const { message, isQuestion, isUnsent } = (await send(name, body, seen).catch((error) => error)) ?? {};
  isSending = false;
  if (isQuestion) askFirst(t("Change it anyway?"), message, t("Yes, change it"), () => act(name, { ...body, is_sure: true }, seen));
  else if (isUnsent) show({ ...table.view, remark: t("That did not get through, so do it again.") });
  else show({ remark: message });
}

export function follow() {
  const onEvent = (state) => {
    if (!state.version) return;
    eventsSeen += 1;
    table.connectionProblem = "";
    receive(state);
  };
  const onProblem = ({ error }) => {
    table.connectionProblem = error;
    table.onChange();
  };
  listen(`/api/table/events${location.search}`, onEvent, onProblem, SILENCE_MILLISECONDS);
}

export const positionAt = (ply) => table.state.moves.slice(0, ply).reduce(play, table.state.start);
export const roundOf = (ply) => Math.ceil(ply / table.state.players.length);

// The moves by rounds. Whoever may mend the game can tap one to replace it.
export function moveList() {
  const { moves, players, isInCharge } = table.state;
  const list = html("div.rounds");
  list.style.setProperty("--seats", players.length);
  const cells = moves.map((move, index) => {
    const attributes = { onclick: () => show({ replacing: index + 1 }), "aria-current": table.view.replacing === index + 1 };
    return [
      index % players.length === 0 && html("span.faint", {}, `${roundOf(index + 1)}.`),
      isInCharge && move !== "pass"
        ? html("button", attributes, moveLabel({ move }))
        : html("span", {}, moveLabel({ move })),
    ];
  });
  if (!moves.length) return html("p.faint", {}, t("No move has been made yet."));
  return [isInCharge && html("p.faint", {}, t("To mend a move, tap it.")), fill(list, cells)];
}
