// What the Table screen knows of its game, and how it sends an action. table_state.py makes the state.

import { pauseTaps } from "../web/double_taps.js";
import { t } from "../web/elements.js";
import { play } from "../web/rules.js";
import { DATA, api, listen, remember } from "./client.js";
import { closeSheet } from "./sheets.js";

const SILENCE_MILLISECONDS = 25_000;
// Most replies come sooner than this, and a message for each would only flicker.
const SLOW_MILLISECONDS = 300;
const REPLY_MILLISECONDS = 8000;
const RESEND_MILLISECONDS = 1500;

export const table = {
  state: DATA.state,
  // What this device alone shows, until the game changes:
  //   replacing  the ply whose move is being corrected, and swapping, whether the layout is
  //   hint       the suggested move
  //   remark     a text under the board, and refused, the illegal tap that it is about
  view: {},
  // The action that has no reply yet: its `request` id, its `move` if it is one, and whether it `isSlow`.
  pending: null,
  connectionProblem: "",
  onChange: () => {},
};
let eventsSeen = 0;

export function show(view) {
  table.view = view;
  table.onChange();
}

let destination = "";
addEventListener("pageshow", () => (destination = ""));

// Both a reply and an event tell of the next game, and loading it twice would cut off the first load.
export function leaveFor(url) {
  if (url !== destination) location.assign((destination = url));
}

// A server that has restarted no longer knows the request, but a move shows in the game itself.
const wasDone = ({ request, move, ply }, { doneRequests, moves }) =>
  doneRequests.includes(request) || (move !== undefined && moves[ply] === move);

function receive(state) {
  const before = table.state;
  const hasNews = state.notice !== before.notice || state.question?.id !== before.question?.id;
  if (state.version !== before.version || hasNews) table.view = {};
  // Nothing may hide a question, and a dialog about a game that has just ended is out of date.
  const isInterrupted = (hasNews && state.question?.yes) || (before.turn && !state.turn);
  if (isInterrupted && document.querySelector("dialog[open]")) {
    closeSheet();
    pauseTaps();
  }
  // The server has restarted, and doesn't know of it.
  if (before.question && !state.question && !state.notice && state.version === before.version) {
    table.view = { remark: before.question.isMine ? t("The question is off. Ask it again.") : t("The question is off.") };
  }
  table.state = state;
  if (table.pending && wasDone(table.pending, state)) table.pending.finish();
  // The record has the name, which the host may have corrected. The copy only fills in a later form.
  const own = state.players.filter(({ isOwn, person }) => isOwn && person);
  if (own.length === 1 && !DATA.isHost) remember("name", own[0].person);
  const [next, wasNext] = [state, before].map(({ nextGame, sequel }) => nextGame || sequel);
  if (next && !wasNext) leaveFor(next);
  table.onChange();
}

export const ask = (name, body = {}, timeout) => api(`/api/table/${name}${location.search}`, body, timeout);

// With no reply, nobody knows whether the action was done, so it is sent again under the same id.
async function deliver(pending, name, body) {
  const eventsBefore = eventsSeen;
  const reply = await ask(name, body, REPLY_MILLISECONDS).catch((error) => error);
  if (table.pending !== pending) return;
  if (reply.isUnanswered) {
    setTimeout(() => table.pending === pending && deliver(pending, name, body), RESEND_MILLISECONDS);
    return;
  }
  // If an event came meanwhile, the stream is alive, and may already be ahead of this reply.
  if (reply.state && eventsSeen === eventsBefore) receive(reply.state);
  const isRefused = reply instanceof Error && !(reply.state && wasDone(pending, reply.state));
  pending.finish(isRefused ? reply : null);
}

// Settles once the action is known to be done, or rejects with the server's refusal.
export function send(name, body = {}) {
  if (table.pending) return Promise.reject(new Error(t("Your last tap is still being sent.")));
  const { version, moves } = table.state;
  const request = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return new Promise((resolve, reject) => {
    const pending = (table.pending = { request, move: body.move, ply: moves.length, isSlow: false });
    const timer = setTimeout(() => {
      pending.isSlow = true;
      table.onChange();
    }, SLOW_MILLISECONDS);
    pending.finish = (refusal) => {
      clearTimeout(timer);
      if (table.pending === pending) table.pending = null;
      if (refusal) reject(refusal);
      else resolve();
      table.onChange();
    };
    deliver(pending, name, { ...body, seen: version, request });
  });
}

export async function act(name, body) {
  closeSheet();
  if (table.pending) return;
  const refusal = await send(name, body).catch((error) => error);
  show({ remark: refusal?.message });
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
