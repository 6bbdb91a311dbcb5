// Which game and step are shown, and everything that changes them.

const GAMES = document.querySelectorAll("script[data-game]");
const PACE = { move: 1100, note: 3200 };
const viewer = { number: 0, game: null, step: null, autoplay: null, addressing: null };

// Games count from 1. Nothing slides when a game is opened: its cards are simply there.
function openGame(number, place = "0") {
  const game = linkGame(JSON.parse(GAMES[number - 1].textContent));
  Object.assign(viewer, { number, game });
  byId("chooser").value = number;
  byId("board").classList.add("still");
  for (const setUp of [setUpBoard, setUpPanels, setUpReview, setUpMoves, setUpDiagrams]) setUp(game);
  buttonFor("nextMistake").hidden = !game.mistakes.length;
  const step = stepAt(game, place);
  go(step ?? game.line.at(-1));
  fill(byId("notice"), !step && t("This game has no ply {place}, so here is its end.", { place }));
  byId("board").getBoundingClientRect();
  byId("board").classList.remove("still");
}

// The browser's Back then returns to the game before.
function turnTo(number) {
  writeAddress();
  history.pushState(null, "", `#game=${number}&ply=0`);
  openGame(number);
}

function go(step) {
  fill(byId("notice"));
  setAutoplay(false);
  show(step);
}

function show(step) {
  const hadFocus = byId("choices").contains(document.activeElement);
  viewer.step = step;
  drawBoard(step);
  for (const draw of [drawNow, drawRaces, drawChart, drawMoves]) draw(viewer.game, step);
  if (hadFocus) byId("choices").firstChild?.focus({ preventScroll: true });
  for (const [action, target] of Object.entries(TARGETS)) {
    buttonFor(action)?.setAttribute("aria-disabled", !target() || target() === step);
  }
  // Safari refuses too many changes of address in a row.
  clearTimeout(viewer.addressing);
  viewer.addressing = setTimeout(writeAddress, 300);
}

const buttonFor = (action) => document.querySelector(`[data-action="${action}"]`);
const mainPly = () => onMainLine(viewer.step).ply;

// Where each action leads: to a step, to the number of a game, or nowhere.
const TARGETS = {
  first: () => viewer.game.start,
  back: () => viewer.step.previous,
  forward: () => viewer.step.next,
  last: () => viewer.game.line.at(-1),
  into: () => nextBranch(viewer.step)?.steps[0],
  out: () => viewer.step.branch?.replaces,
  nextMistake: () => viewer.game.mistakes.find((step) => step.ply > mainPly()) ?? viewer.game.mistakes[0],
  previousMistake: () => viewer.game.mistakes.filter((step) => step.ply < mainPly()).at(-1),
  previousGame: () => viewer.number - 1,
  nextGame: () => viewer.number < GAMES.length && viewer.number + 1,
};

// Returns whether there was anything to do.
function act(action) {
  if (action === "help") byId("help").showModal();
  else if (action === "play") setAutoplay(!viewer.autoplay);
  else {
    const target = TARGETS[action]();
    if (!target) return false;
    if (typeof target === "number") turnTo(target);
    else go(target);
  }
  return true;
}

function setAutoplay(isOn) {
  clearTimeout(viewer.autoplay);
  viewer.autoplay = null;
  buttonFor("play").setAttribute("aria-pressed", isOn);
  if (isOn) advance();
}

// From the end of a line it starts that line again, and it lingers where there is something to read.
function advance() {
  const { next, branch } = viewer.step;
  const step = next ?? (branch?.steps.length > 1 ? branch.steps[0] : viewer.game.start);
  show(step);
  if (step.next) viewer.autoplay = setTimeout(advance, step.comment || step.why ? PACE.note : PACE.move);
  else setAutoplay(false);
}

function writeAddress() {
  const address = `#game=${viewer.number}&ply=${placeOf(viewer.step)}`;
  if (location.hash || viewer.number > 1 || mainPly()) history.replaceState(null, "", address);
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const number = address.get("game") || "1";
  if (GAMES[number - 1]) return openGame(Number(number), address.get("ply") || "0");
  openGame(1);
  fill(byId("notice"), t("This page has no game {number}, so here is the first.", { number }));
}
