// The review's summary: accuracy, counts of mistakes, the turning point and a report on each player.

import {
  MARKS,
  MISTAKES,
  byId,
  fill,
  html,
  isolated,
  markLabel,
  moveLabel,
  nameLabel,
  t,
  withCards,
} from "./elements.js";
import { buttonTo, go, viewer } from "./navigation.js";
import { turnsInWords } from "./panels.js";
import { onMainLine } from "./tree.js";

const MISTAKE_HEADINGS = { "?!": t("Dubious"), "?": t("Mistakes"), "??": t("Blunders") };

export function setUpFindings(game) {
  const { review } = game;
  const stale = review?.stale && html("p.outcome", {}, review.stale);
  byId("findings").hidden = !review;
  fill(
    byId("findings"),
    review && [stale, scoreboard(game), dealChances(game), turningPoint(game), reports(game)],
  );
}

const linkToMove = (step) => buttonTo("button.move", step, `${step.number} `, moveLabel(step));

function scoreboard(game) {
  const heading = (content) => html("th", { scope: "col" }, content);
  const markHeading = (mark) => [
    html("span.spoken", {}, MISTAKE_HEADINGS[mark]),
    html("span", { "aria-hidden": true, title: MISTAKE_HEADINGS[mark] }, markLabel(mark)),
  ];
  const rows = game.players.map((player) => {
    const accuracy = game.review.accuracy[player.suit];
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, nameLabel(player)),
      html("td.accuracy", {}, accuracy === undefined ? "–" : `${accuracy}%`),
      MISTAKES.map((mark) => html("td", {}, mistakeCount(game, player, mark))),
    );
  });
  const headings = [t("Review"), t("Accuracy"), ...MISTAKES.map(markHeading)];
  return html("table", {}, html("tr", {}, headings.map(heading)), rows);
}

// Each press goes to the next of them.
function mistakeCount(game, player, mark) {
  const steps = game.mistakes.filter((step) => step.suit === player.suit && step.mark === mark);
  const onclick = () => go(steps.find((step) => step.ply > onMainLine(viewer.step).ply) ?? steps[0]);
  const label = `${t("{mistakes} by {name}", { mistakes: MISTAKE_HEADINGS[mark], name: player.name })}: ${steps.length}`;
  return steps.length
    ? html(`button.count.${MARKS[mark]}`, { onclick, "aria-label": label }, `${steps.length}`)
    : "0";
}

function dealChances({ players, start: { chances }, tags }) {
  if (!chances) return null;
  const shares = players.map(({ name, suit }, seat) => [
    seat && ", ",
    t("{share}% to {name}", { share: chances[suit], name: isolated(name) }),
  ]);
  return html(
    "p",
    {},
    tags.Position
      ? t("The start gave {shares}.", { shares })
      : t("The deal alone gave {shares}.", { shares }),
  );
}

function turningPoint(game) {
  const step = game.line[game.review.turningPoint];
  if (!step) return null;
  // With three or four, it may be the winner's gain that tells, and not the mover's loss.
  const change = (suit) => Math.abs(step.chances[suit] - step.previous.chances[suit]);
  const winner = game.result.endsWith("wins") && game.result[0];
  const suit = winner && change(winner) > 2 * change(step.suit) ? winner : step.suit;
  const [before, after] = [step.previous, step].map(({ chances }) => chances[suit]);
  const move = linkToMove(step);
  const name = isolated(game.playerOf[suit].name);
  return html(
    "p",
    {},
    t("Turning point: {move} took {name} from {before}% to {after}%.", { move, name, before, after }),
  );
}

const reports = (game) =>
  game.review.reports.map(({ suit, text, costliest }) => {
    const moves = costliest.map((ply, index) => {
      const step = game.line[ply];
      return [index && ", ", linkToMove(step), ` (${turnsInWords(step.cost)})`];
    });
    const links = moves.length > 0 && t("Costliest: {moves}.", { moves });
    return html("p.report", {}, nameLabel(game.playerOf[suit]), ": ", withCards(text), " ", links);
  });
