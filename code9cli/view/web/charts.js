// The charts of chances and leads, and the bar of chances under the board.

import { byId, fill, html, markLabel, moveLabel, sign, svg, t } from "./elements.js";
import { go, viewer } from "./navigation.js";
import { onMainLine } from "./tree.js";

const STRETCHED = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
const MIDDLE = { x1: 0, x2: 100, y1: 50, y2: 50 };

export function setUpCharts(game) {
  const known = game.line.filter((step) => step.chances);
  const hasChart = known.length > 1;
  byId("chances").hidden = !hasChart;
  byId("chart").setAttribute("aria-valuemax", game.steps.length);
  fill(byId("chart"), hasChart && chart(game, known));
  fill(byId("balance"), hasChart && game.players.map(({ suit }) => html(`i.${suit}`)));
}

const percentAcross = (game, step) => (100 * step.ply) / Math.max(1, game.steps.length);

// How far down the chart a seat's band ends, in percent. The first seat's is the lowest.
function bandBottom(game, step, seat) {
  const total = (players) => players.reduce((sum, { suit }) => sum + step.chances[suit], 0);
  return 100 - (100 * total(game.players.slice(0, seat))) / (total(game.players) || 1);
}

function placed(element, left, top) {
  Object.assign(element.style, { left: `${left}%`, top: `${top}%` });
  return element;
}

// One band for each player, as high as their chances. A mistake is a dot on the edge of its player's band.
function chart(game, known) {
  const edge = (seat) => known.map((step) => `${percentAcross(game, step)},${bandBottom(game, step, seat)}`);
  const bands = game.players.map(({ suit }, seat) =>
    svg("polygon", { class: suit, points: [...edge(seat), ...edge(seat + 1).reverse()].join(" ") }),
  );
  const borders = game.players
    .slice(1)
    .map((_, seat) => svg("polyline", { points: edge(seat + 1).join(" ") }));
  const even = game.players.length === 2 && svg("line", MIDDLE);
  const dots = game.mistakes
    .filter((step) => step.chances)
    .map((step) => {
      const seat = game.players.indexOf(game.playerOf[step.suit]);
      return placed(markLabel(step.mark), percentAcross(game, step), bandBottom(game, step, seat || 1));
    });
  const labels = game.players.map((player, seat) => bandLabel(game, known, player, seat));
  return html(
    "div",
    { "aria-hidden": true },
    html("div.layer", {}, svg("svg", STRETCHED, bands, even, borders), labels, dots),
    leadChart(game),
    html("i", { id: "pointer" }),
    html("i", { id: "cursor" }),
  );
}

// A line for each player, above the middle where they are ahead.
function leadChart(game) {
  const known = game.line.filter((step) => step.leads);
  if (known.length < 2) return null;
  const furthest = (most, step) => Math.max(most, ...Object.values(step.leads).map(Math.abs));
  const most = Math.ceil(known.reduce(furthest, 1));
  const lines = game.players.map(({ suit }) => {
    const points = known.map((step) => `${percentAcross(game, step)},${50 - (46 * step.leads[suit]) / most}`);
    return svg("polyline", { class: suit, points: points.join(" ") });
  });
  const scale = html("span.scale", {}, t("Lead, in turns"), ` ±${most}`);
  return html("div.layer.leads", {}, svg("svg", STRETCHED, svg("line", MIDDLE), lines), scale);
}

// The suit's sign, where its band has most room, so that colour is not all that tells the bands apart.
function bandLabel(game, known, { suit }, seat) {
  const reach = Math.ceil(known.length / 12);
  const spots = [...Array(17).keys()].map((index) => {
    const at = Math.round(((index + 2) / 20) * (known.length - 1));
    const shares = known.slice(Math.max(0, at - reach), at + reach + 1).map((step) => step.chances[suit]);
    return { step: known[at], room: Math.min(...shares) };
  });
  const most = Math.max(...spots.map((spot) => spot.room));
  const best = spots.filter((spot) => spot.room > most - 5);
  const { step } = best[best.length >> 1];
  const middle = (bandBottom(game, step, seat) + bandBottom(game, step, seat + 1)) / 2;
  return most >= 15 && placed(sign(suit), percentAcross(game, step), middle);
}

export function drawCharts(game, step) {
  if (byId("chances").hidden) return;
  byId("balance").classList.toggle("unknown", !step.chances);
  game.players.forEach(({ suit }, seat) => {
    if (step.chances) byId("balance").children[seat].style.flexGrow = step.chances[suit];
  });
  const at = onMainLine(step);
  const spoken = at.chances
    ? game.players.map(({ name, suit }) => `, ${name} ${at.chances[suit]}%`).join("")
    : "";
  byId("cursor").style.left = `${percentAcross(game, at)}%`;
  byId("chart").setAttribute("aria-valuenow", at.ply);
  byId("chart").setAttribute(
    "aria-valuetext",
    (at.move ? `${at.number} ${at.move}` : t("The start")) + spoken,
  );
}

// What the chart says under the pointer, or nothing once that has left.
function pointAt(game, step) {
  byId("pointer").style.left = step ? `${percentAcross(game, step)}%` : "";
  const shares =
    step?.chances && game.players.map(({ suit }) => html("span", {}, sign(suit), ` ${step.chances[suit]}%`));
  fill(byId("reading"), step?.move && html("span", {}, `${step.number} `, moveLabel(step)), shares);
}

export function listenToCharts() {
  const element = byId("chart");
  const stepUnder = ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    const fraction = Math.max(0, Math.min(1, (clientX - left) / width));
    return viewer.game.line[Math.round(fraction * viewer.game.steps.length)];
  };
  element.addEventListener("click", (event) => go(stepUnder(event)));
  element.addEventListener("pointerleave", () => pointAt(viewer.game, null));
  element.addEventListener("pointermove", (event) => {
    const step = stepUnder(event);
    pointAt(viewer.game, step);
    if (event.buttons && step !== viewer.step) go(step);
  });
}
