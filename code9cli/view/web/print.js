// The diagrams of a printed page: the start, the moves that mattered most, and the end.

import { MISTAKES, byId, cardLabel, fill, html, withCards } from "./elements.js";
import { headline } from "./panels.js";
import { FILES, ROWS, cardsIn } from "./rules.js";

const MOST_KEY_POSITIONS = 4;

export function setUpDiagrams(game) {
  const weight = (step) =>
    8 * (step.ply === game.review?.turningPoint) +
    2 * (MISTAKES.indexOf(step.mark) + 1) +
    Boolean(step.comment);
  const key = game.steps.filter(weight).sort((one, other) => weight(other) - weight(one));
  const steps = new Set([game.start, ...key.slice(0, MOST_KEY_POSITIONS), game.end]);
  const inOrder = [...steps].sort((one, other) => one.ply - other.ply);
  fill(
    byId("diagrams"),
    inOrder.map((step) => diagram(game, step)),
  );
}

function diagram(game, step) {
  const cards = cardsIn(step.position);
  const cell = (square) =>
    html(square === step.to ? "td.moved" : "td", {}, cards.has(square) && cardLabel(cards.get(square)));
  const rows = ROWS.map((row) =>
    html("tr", {}, html("th", {}, row), ...FILES.map((file) => cell(file + row))),
  );
  const foot = html("tr", {}, html("th"), ...FILES.map((file) => html("th", {}, file)));
  const remark = step === game.end && step.move ? game.outcome : withCards(step.why ?? "");
  return html(
    "figure",
    {},
    html("table", {}, rows, foot),
    html("figcaption", {}, headline(game, step), " ", remark),
  );
}
