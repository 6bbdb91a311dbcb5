// Talks to the server, for every screen.

import { byId, html, t } from "../web/elements.js";

// What the route gave the page.
export const DATA = JSON.parse(byId("data").textContent);

const RETRY_MILLISECONDS = 1500;
const REQUEST_TIMEOUT_MILLISECONDS = 60_000;

const noConnection = () => t("No connection. Is code9 serve still running?");

// Gets JSON or, with a body, posts it. A Blob is sent as it is. Throws an Error whose message is for the
// player, and which has the other fields of the server's refusal. With `isUnanswered`, the server may or may not
// have done what was asked.
export async function api(url, body, timeout = REQUEST_TIMEOUT_MILLISECONDS) {
  const post = body !== undefined && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  let response, reply;
  try {
    response = await fetch(url, { ...post, signal: AbortSignal.timeout?.(timeout) });
    reply = await response.json();
  } catch {
    if (response && !response.ok) throw new Error(t("The server could not do that. Try again."));
    throw Object.assign(new Error(noConnection()), { isUnanswered: true });
  }
  if (!response.ok) throw Object.assign(new Error(reply.error), reply);
  return reply;
}

// Follows a stream of server-sent events, and reconnects when it breaks. Returns a function that stops it.
//
// A browser allows six connections to a host, so a hidden tab closes its own. `onProblem` gets { error }.
// With `silence`, a stream that sends nothing for so many milliseconds counts as broken: a phone that changes
// networks is never told.
export function listen(url, onEvent, onProblem = () => {}, silence = 0) {
  const stopped = new AbortController();
  let source, timer;

  function disconnect() {
    source?.close();
    clearTimeout(timer);
  }
  function retry(problem) {
    disconnect();
    timer = setTimeout(connect, RETRY_MILLISECONDS);
    onProblem(problem);
  }
  function expectEvent() {
    clearTimeout(timer);
    if (silence) timer = setTimeout(() => retry({ error: noConnection() }), silence);
  }
  function connect() {
    disconnect();
    if (document.hidden || stopped.signal.aborted) return;
    const opened = (source = new EventSource(url));
    expectEvent();
    source.onmessage = ({ data }) => {
      const event = JSON.parse(data);
      expectEvent();
      if (event.error) retry(event);
      else onEvent(event);
    };
    // An EventSource doesn't say why it failed. An ordinary request does, as when the link has expired.
    source.onerror = async () => {
      disconnect();
      const error = await api("/api/ping").then(() => t("Connecting…"), ({ message }) => message);
      if (source === opened && !stopped.signal.aborted) retry({ error });
    };
  }

  const { signal } = stopped;
  document.addEventListener("visibilitychange", connect, { signal });
  addEventListener("online", connect, { signal });
  addEventListener("pagehide", disconnect, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && connect(), { signal });
  connect();
  return () => {
    stopped.abort();
    disconnect();
  };
}

// A refusal as elements. For a bad record, that includes the faulty line and the advice.
export function problemView({ error, message, excerpt = [], help = [] }) {
  const [before, faulty, after] = excerpt;
  return [
    html("p.problem", {}, error ?? message),
    excerpt.some(Boolean) && html("pre.excerpt", {}, before, html("mark", {}, faulty || " "), after),
    help.map((line) => html("p.faint", {}, line)),
  ];
}

// A value that this browser keeps. Storage may be switched off, and then nothing is kept.
export function recall(key, fallback) {
  try {
    return JSON.parse(localStorage.getItem(`code9-${key}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`code9-${key}`, JSON.stringify(value));
  } catch {
    // It is only a convenience.
  }
}
