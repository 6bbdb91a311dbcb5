// The engine's best moves on the Review screen. It asks again with more effort while the position stays.

import { addSwitch, isSwitchedOn } from "../web/aids.js";
import { byId, fill, html, moveLabel, t } from "../web/elements.js";
import { go, onStep, redrawBoard, viewer } from "../web/navigation.js";
import { squaresOf } from "../web/rules.js";
import { movesTo, stepWith } from "../web/tree.js";
import { api } from "./client.js";

// Holding an arrow key must not start a search for each position that goes by.
const PAUSE_MS = 150;
let [pauseTimer, isAsking] = [null, false];

function showBestMoves(problem) {
  const { game, step } = viewer;
  const found = isSwitchedOn("bestMoves") && step.analysis;
  const row = ({ move, figures, outlook }) =>
    html(
      "button.row",
      { onclick: () => go(stepWith(step, move)) },
      moveLabel({ move }),
      " ",
      html("strong", {}, figures),
      " ",
      html("span.faint", {}, outlook),
    );
  const name = html("bdi", {}, game.playerOf[step.position[0]].name);
  const heading = found?.lines?.length ? t("Best moves for {name}", { name }) : t("The game is over.");
  const status = problem ?? (found ? heading : `${t("Thinking")}…`);
  fill(byId("best-moves"), isSwitchedOn("bestMoves") && [html("p.faint", {}, status), found?.lines?.map(row)]);
  viewer.marked = found?.lines?.length ? [squaresOf(step.position, found.lines[0].move)] : [];
  redrawBoard();
}

// One request at a time, each for the next stage of whichever position is then shown.
async function askForBestMoves() {
  if (isAsking) return;
  isAsking = true;
  try {
    while (isSwitchedOn("bestMoves") && !viewer.step.analysis?.isLast) {
      const { game, step } = viewer;
      const line = { start: game.position, moves: movesTo(step), stage: (step.analysis?.stage ?? -1) + 1 };
      step.analysis = await api(`/api/review/analyse${location.search}`, line);
      showBestMoves();
    }
  } catch ({ message }) {
    showBestMoves(message);
  }
  isAsking = false;
}

function followStep() {
  showBestMoves();
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(askForBestMoves, PAUSE_MS);
}

const label = t("Best moves");
byId("switches").prepend(html("button", { "data-action": "bestMoves", "aria-pressed": false, title: `${label} (E)` }, label));
byId("ways").before(html("div", { id: "best-moves" }));
byId("keys").append(html("dt", {}, html("kbd", {}, "E")), html("dd", {}, t("Show or hide the computer's best moves")));
addSwitch("bestMoves", followStep);
onStep(followStep);
