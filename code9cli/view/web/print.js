// The diagrams of a printed page: the start, the moves that mattered most, and the end.

import { diagram } from "./diagram.js";
import { MISTAKES, byId, fill, html, withCards } from "./elements.js";
import { headline } from "./panels.js";

const MAX_KEY_POSITIONS = 4;

export function setUpDiagrams(game) {
  const weight = (step) =>
    8 * (step.ply === game.review?.turningPoint) +
    2 * (MISTAKES.indexOf(step.mark) + 1) +
    Boolean(step.comment);
  const key = game.steps.filter(weight).sort((one, other) => weight(other) - weight(one));
  const steps = new Set([game.start, ...key.slice(0, MAX_KEY_POSITIONS), game.end]);
  const inOrder = [...steps].sort((one, other) => one.ply - other.ply);
  fill(
    byId("diagrams"),
    inOrder.map((step) => figure(game, step)),
  );
}

function figure(game, step) {
  const remark = step === game.end && step.move ? game.outcome : withCards(step.why ?? "");
  const caption = html("figcaption", {}, headline(game, step), " ", remark);
  return html("figure", {}, diagram(step.position, step.to), caption);
}
