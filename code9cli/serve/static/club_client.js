// Follows the club for the Club screen and the wall, and sends the host's changes.

import { t } from "../web/elements.js";
import { api } from "./client.js";

const POLL_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 8000;

// The evening that was chosen is in the address, so that a reload keeps it. With none, the latest is shown.
export const chosenEvening = () => new URLSearchParams(location.search).get("evening") ?? "";
export const chooseEvening = (evening) =>
  history.replaceState(null, "", evening ? `?${new URLSearchParams({ evening })}` : location.pathname);

// Calls `draw` with each new state, and `onConnection` with an error or, when all is well, with null.
// Returns `send(action, body)`, whose promise is rejected if the change is refused, and `refresh()`.
export function follow(url, draw, onConnection) {
  let [seen, lastChange, changesSent, changesWaiting] = ["", Promise.resolve(), 0, 0];
  const query = (more) => new URLSearchParams({ evening: chosenEvening(), ...more });

  function show(state) {
    // An empty reply means that nothing has changed.
    if (!state.version) return;
    seen = state.version;
    draw(state);
  }

  async function refresh() {
    const [before, evening] = [changesSent, chosenEvening()];
    const late = setTimeout(() => onConnection(new Error(t("The server does not answer."))), PATIENCE_MILLISECONDS);
    try {
      const state = await api(`${url}?${query({ seen })}`);
      onConnection(null);
      if (before === changesSent && !changesWaiting && evening === chosenEvening()) show(state);
    } catch (error) {
      onConnection(error);
    }
    clearTimeout(late);
  }

  // Changes go one at a time, in the order of the taps. Only the last one's reply is drawn.
  async function send(action, body) {
    [changesSent, changesWaiting, seen] = [changesSent + 1, changesWaiting + 1, ""];
    const reply = lastChange.then(() => api(`${url}/${action}?${query()}`, body)).finally(() => (changesWaiting -= 1));
    lastChange = reply.catch(refresh);
    const state = await reply;
    if (!changesWaiting) show(state);
  }

  async function poll() {
    if (!document.hidden && !changesWaiting) await refresh();
    setTimeout(poll, POLL_MILLISECONDS);
  }

  poll();
  return { send, refresh };
}
