// Makes a double tap do what a single tap does, on every page. A screen needs no code for it.
//
// - For a moment after a tap, a transparent shield lies where the control was, whatever has come there since.
//   Its neighbours stay free, so quick play on the grid is not held up.
// - For a moment after it appears, a control takes no tap, since the finger was aimed at something else.
//   One that is drawn again has not appeared. It is known by its `data-key` or, with none, by its label.
// - An answer to a question, which has `data-answer`, waits longer: the question has to be read first.
//
// The keyboard is never held up, and neither is a button with `data-repeats`, such as "Next move".

const DOUBLE_TAP_MS = 450;
// Shorter, since a player may really want the card that has just moved.
const DOUBLE_TAP_ON_GRID_MS = 300;
const NEW_CONTROL_MS = 400;
const NEW_ANSWER_MS = 1000;
const PAUSE_MS = 1500;
const FINGER_WIDTH = 80;
const TAP_TARGETS = "button, a[href], summary, label, [type=checkbox], [type=radio]";

const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
let [shieldTimer, newControlTimer] = [null, null];
// When each control came on the page.
let appearedAt = null;
let pausedUntil = -Infinity;

// For when a dialog closes unasked: the finger is still on its way to a button that has gone.
export function pauseTaps() {
  pausedUntil = performance.now() + PAUSE_MS;
  markNewControls();
}

// A modal dialog lies over all else, so the shield has to be inside it.
function placeShield() {
  const parent = document.querySelector("dialog[open]") ?? document.body;
  if (shieldTimer === null) shield.remove();
  else if (shield.parentNode !== parent) parent.append(shield);
}

function lowerShield() {
  shieldTimer = null;
  placeShield();
}

function tappedArea({ target, clientX, clientY }) {
  const control = target.closest("label") ?? target.closest(TAP_TARGETS);
  if (control) return control.matches("[data-repeats]") ? null : control.getBoundingClientRect();
  // A tap beside a dialog closes it.
  if (!target.matches("dialog")) return null;
  return new DOMRect(clientX - FINGER_WIDTH / 2, clientY - FINGER_WIDTH / 2, FINGER_WIDTH, FINGER_WIDTH);
}

function raiseShield(event) {
  if (event.target === shield) return event.stopPropagation();
  // A click that a key or a script made has no `detail`.
  const area = event.detail > 0 && tappedArea(event);
  if (!area) return;
  for (const side of ["left", "top", "width", "height"]) shield.style[side] = `${area[side]}px`;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(lowerShield, event.target.matches("[data-square]") ? DOUBLE_TAP_ON_GRID_MS : DOUBLE_TAP_MS);
  placeShield();
}

function markNewControls() {
  const [now, before] = [performance.now(), appearedAt];
  // A page's first controls are under a finger only if a link led to it.
  const arrival = before || document.referrer ? now : -Infinity;
  appearedAt = new Map();
  clearTimeout(newControlTimer);
  let wait = Infinity;
  for (const control of document.querySelectorAll(TAP_TARGETS)) {
    const { key = control.dataset.square ?? control.getAttribute("aria-label") ?? control.textContent } = control.dataset;
    appearedAt.set(key, before?.get(key) ?? arrival);
    const delay = "answer" in control.dataset ? NEW_ANSWER_MS : NEW_CONTROL_MS;
    const remaining = Math.max(appearedAt.get(key) + delay, pausedUntil) - now;
    control.toggleAttribute("data-new", remaining > 0);
    if (remaining > 0) wait = Math.min(wait, remaining);
  }
  if (wait < Infinity) newControlTimer = setTimeout(markNewControls, wait + 1);
}

addEventListener("click", raiseShield, { capture: true });
// Or else the second tap would take the focus, or select a word.
shield.addEventListener("mousedown", (event) => event.preventDefault());
new MutationObserver(() => {
  placeShield();
  markNewControls();
}).observe(document.body, { childList: true, subtree: true, attributeFilter: ["open"] });
// After the page's own script has drawn it.
queueMicrotask(markNewControls);
