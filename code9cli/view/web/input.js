// Connects the viewer's keys, buttons and swipes to its actions.

import { act } from "./actions.js";
import { byId } from "./elements.js";

const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowDown: "into",
  ArrowUp: "out",
  Escape: "out",
  Home: "first",
  End: "last",
  r: "refutation",
  w: "waysOut",
  e: "bestMoves",
  m: "nextMistake",
  M: "previousMistake",
  n: "nextGame",
  N: "nextGame",
  p: "previousGame",
  P: "previousGame",
  " ": "play",
  "?": "help",
};
const SWIPE_DISTANCE = 40;

function onKey(event) {
  const { key, target } = event;
  const action = KEYS[key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  if (byId("viewer").hidden || document.querySelector("dialog[open]")) return;
  // The search keeps all its keys, and Space presses a button or opens the chooser.
  if (target.matches("input")) return;
  if (key === " " && target.matches("button:not(.move, [aria-disabled=true]), summary, select")) return;
  if (act(action) || target.matches("select")) event.preventDefault();
  if (action.endsWith("Mistake")) revealMove();
}

// On a phone, scrolls so that the board and the account of its move are both in view.
export function revealMove() {
  const [board, now, controls] = ["board", "now", "controls"].map((id) => byId(id).getBoundingClientRect());
  if (getComputedStyle(byId("controls")).position !== "fixed") return;
  const top = getComputedStyle(byId("table")).position === "fixed" ? now.top : board.top;
  if (top < 0 || now.bottom > controls.top) scrollBy({ top: top - 6, behavior: "instant" });
}

export function listenToInput(board) {
  addEventListener("keydown", onKey);
  byId("viewer").addEventListener("click", (event) => {
    // By the path, since the click may have redrawn the button that was pressed.
    const button = event.composedPath().find((element) => element.tagName === "BUTTON");
    if (button?.dataset.action) act(button.dataset.action);
    if (button && !button.closest("#masthead, #board")) revealMove();
  });
  byId("help").addEventListener("click", ({ target }) => target === byId("help") && target.close());
  let startX = 0;
  board.element.addEventListener("pointerdown", ({ clientX }) => (startX = clientX));
  board.element.addEventListener("pointerup", ({ clientX, pointerType }) => {
    const isSwipe =
      pointerType !== "mouse" && !board.wasDragged && Math.abs(clientX - startX) > SWIPE_DISTANCE;
    if (isSwipe) act(clientX < startX ? "forward" : "back");
  });
}
