// The viewer of one game, in viewer.html. Exported pages and the server's review screen both use it.

import { waysToDraw } from "./aids.js";
import { Board } from "./board.js";
import { drawCharts, listenToCharts, setUpCharts } from "./charts.js";
import { byId, fill, t } from "./elements.js";
import { setUpFindings } from "./findings.js";
import { listenToInput } from "./input.js";
import { drawMoves, setUpMoves } from "./moves.js";
import { go, onStep, viewer } from "./navigation.js";
import { drawPanels, setUpPanels } from "./panels.js";
import { setUpDiagrams } from "./print.js";
import { legalMoves, whyIllegal } from "./rules.js";
import { linkGame, mistakeBehind, onMainLine, placeOf, stepAt, stepWith, tellingReply } from "./tree.js";

const NOTICE_MS = 5000;
// Safari refuses too many changes of address in a row.
const ADDRESS_DELAY_MS = 300;
let [noticeTimer, addressTimer, gameOnBoard] = [null, null, null];

export function notify(text) {
  clearTimeout(noticeTimer);
  fill(byId("notice"), text);
  if (text) noticeTimer = setTimeout(notify, NOTICE_MS);
}

const board = new Board(byId("board"), {
  onMove: (move) => go(stepWith(viewer.step, move)),
  onWrongTry: (from, to) => notify(whyIllegal(viewer.step.position, from, to)),
});

// `data` is from game_data.py, and `place` is as `--ply` takes it.
export function openGame(data, place = "0") {
  const game = (viewer.game = linkGame(data));
  for (const setUp of [setUpPanels, setUpCharts, setUpFindings, setUpMoves, setUpDiagrams]) setUp(game);
  goToPlace(place);
}

export function goToPlace(place) {
  const step = stepAt(viewer.game, place);
  go(step ?? viewer.game.end);
  if (!step) notify(t("This game has no position {place}, so here is its end.", { place }));
}

export function writeAddress() {
  const { game, step } = viewer;
  if (byId("viewer").hidden) return;
  const address = `#${game.number ? `game=${game.number}&` : ""}ply=${placeOf(step)}`;
  if (location.hash || game.number > 1 || onMainLine(step).ply) history.replaceState(history.state, "", address);
}

function drawBoard() {
  const { game, step, marked } = viewer;
  const [{ position, mark }, { named, card, exit }] = [step, mistakeBehind(step)];
  board.set({
    position,
    legal: legalMoves(position),
    last: step,
    mark,
    named,
    hint: step.branches.find((branch) => branch.isBetter)?.steps[0],
    reply: tellingReply(step),
    marked,
    ways: waysToDraw(position, card, exit),
    still: game !== gameOnBoard,
  });
  gameOnBoard = game;
}

addEventListener("redrawboard", drawBoard);
onStep((game, step) => {
  drawBoard();
  for (const draw of [drawPanels, drawCharts, drawMoves]) draw(game, step);
  notify();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, ADDRESS_DELAY_MS);
});
listenToInput(board);
listenToCharts();
