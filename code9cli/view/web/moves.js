// The move list: a row for each round and a column for each player, with comments and variations between.

import { MARKS, MARK_WORDS, byId, fill, html, moveLabel, nameLabel, t, withCards } from "./elements.js";
import { go } from "./navigation.js";
import { describeMove } from "./panels.js";
import { onMainLine } from "./tree.js";

export function setUpMoves(game) {
  const list = byId("moves");
  const seats = game.players.length;
  const rows = [commentOf(game.start)];
  let row = null;
  for (const step of game.steps) {
    const seat = (step.ply - 1) % seats;
    if (!row || !seat) rows.push((row = html("div.round", {}, html("span.number", {}, `${step.round}`))));
    row.append(moveButton(game, step, false));
    step.button.style.gridColumn = seat + 2;
    if (step.comment || isExplained(step) || shownBranches(step).length) {
      rows.push(html(`div.notes.${MARKS[step.mark] ?? ""}`, {}, notesOf(game, step)));
      row = null;
    }
  }
  const heads = html(
    "div.round.heads",
    { "aria-hidden": true },
    html("span"),
    game.players.map((player) => html("span", {}, nameLabel(player))),
  );
  list.dataset.seats = seats;
  list.style.setProperty("--seats", seats);
  fill(list, heads, rows, html("p.outcome", {}, game.outcome));
  list.scrollTop = 0;
}

const commentOf = ({ comment }) => comment && html("span.comment", { dir: "auto" }, comment);

// A move that only cost a turn or two is explained when it is shown, but does not crowd the list.
const isExplained = (step) => step.why && (step.mark || !step.cost);
const shownBranches = (step) => step.branches.filter((branch) => !branch.isBetter || step.mark || !step.cost);

function notesOf(game, step) {
  const why = isExplained(step) && html("span.why", { dir: "auto" }, withCards(step.why));
  return [why, commentOf(step), shownBranches(step).map((branch) => branchLine(game, branch))];
}

function branchLine(game, branch) {
  const moves = branch.steps.map((step, index) => {
    const isNumbered = !index || !step.number.endsWith("..") || step.previous.branches.length > 0;
    return [moveButton(game, step, isNumbered), " ", notesOf(game, step), " "];
  });
  const label = branch.isBetter && html("span.label", {}, t("Better"));
  return html(branch.isBetter ? "div.branch.better" : "div.branch", {}, label, commentOf(branch), " ", moves);
}

function moveButton(game, step, isNumbered) {
  const words = `${describeMove(game, step, game.playerOf[step.suit].name)} ${MARK_WORDS[step.mark] ?? ""}`;
  const attributes = {
    onclick: () => go(step),
    tabindex: -1,
    "aria-label": `${step.number} ${step.move}, ${words}`,
  };
  const number = isNumbered && html("span.number", {}, `${step.number} `);
  return (step.button = html("button.move", attributes, number, moveLabel(step)));
}

// Only one move is a tab stop, since the arrow keys reach the rest.
export function drawMoves(game, step) {
  const list = byId("moves");
  const hadFocus = list.contains(document.activeElement);
  const old = list.querySelector("[tabindex='0']");
  old?.removeAttribute("aria-current");
  old?.setAttribute("tabindex", -1);
  const button = step.button ?? (step.branch ? onMainLine(step) : step.next)?.button;
  if (!button) return;
  button.tabIndex = 0;
  if (step.button) button.setAttribute("aria-current", "step");
  if (hadFocus) button.focus({ preventScroll: true });
  // Not `scrollIntoView`: on a phone, that would scroll the table out of sight.
  const [inner, outer] = [button, list].map((element) => element.getBoundingClientRect());
  if (!step.move) list.scrollTop = 0;
  else if (inner.top < outer.top + 40 || inner.bottom > outer.bottom - 70)
    list.scrollTop += inner.top - outer.top - outer.height / 3;
}
