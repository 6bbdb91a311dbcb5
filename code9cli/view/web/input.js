// Keys, buttons, swipes and the chart; and, last, the start.

const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowDown: "into",
  ArrowUp: "out",
  Escape: "out",
  Home: "first",
  End: "last",
  m: "nextMistake",
  M: "previousMistake",
  n: "nextGame",
  N: "nextGame",
  p: "previousGame",
  P: "previousGame",
  " ": "play",
  "?": "help",
};
const SWIPE = 40;

function onKey(event) {
  const action = KEYS[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey || byId("help").open) return;
  // The chooser keeps its own keys but for left and right, and Space presses a button.
  if (event.target.matches("select") && !["back", "forward"].includes(action)) return;
  if (action === "play" && event.target.matches("button:not(.move), summary")) return;
  if (act(action) || event.target.matches("select")) event.preventDefault();
}

function listenToChart(chart) {
  const stepUnder = ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    return viewer.game.line[
      Math.round(Math.max(0, Math.min(1, (clientX - left) / width)) * viewer.game.steps.length)
    ];
  };
  chart.addEventListener("click", (event) => go(stepUnder(event)));
  chart.addEventListener("pointerleave", () => pointAt(viewer.game, null));
  chart.addEventListener("pointermove", (event) => {
    const step = stepUnder(event);
    pointAt(viewer.game, step);
    if (event.buttons && step !== viewer.step) go(step);
  });
}

function listenToSwipes(board) {
  let start = 0;
  board.addEventListener("pointerdown", (event) => (start = event.clientX));
  board.addEventListener("pointerup", (event) => {
    const distance = event.clientX - start;
    if (event.pointerType !== "mouse" && Math.abs(distance) > SWIPE) act(distance < 0 ? "forward" : "back");
  });
}

// On a phone the lists lie below the table, so a move picked there would be played out of sight.
function revealTable({ target }) {
  const isHidden = byId("board").getBoundingClientRect().top < -40;
  if (isHidden && target.closest("button")) byId("table").scrollIntoView();
}

function start() {
  byId("viewer").hidden = false;
  byId("games").hidden = GAMES.length < 2;
  fill(
    byId("chooser"),
    [...GAMES].map((game, index) => new Option(`${index + 1}. ${game.dataset.game}`, index + 1)),
  );
  byId("chooser").addEventListener("change", (event) => openGame(Number(event.target.value)));
  for (const button of document.querySelectorAll("[data-action]")) {
    button.addEventListener("click", () => act(button.dataset.action));
  }
  byId("help").addEventListener("click", (event) => event.target === byId("help") && byId("help").close());
  byId("record").addEventListener("click", revealTable);
  listenToChart(byId("chart"));
  listenToSwipes(byId("board"));
  addEventListener("keydown", onKey);
  addEventListener("hashchange", followAddress);
  followAddress();
}

if (GAMES.length) start();
else byId("empty").hidden = false;
