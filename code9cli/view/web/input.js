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
  // The search keeps all its keys, and Space presses a button or opens the chooser.
  if (event.target.matches("input")) return;
  if (action === "play" && event.target.matches("button:not(.move, [aria-disabled=true]), summary, select"))
    return;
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

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// The games that hold every word of the search. A number must match whole, and goes with the word before it.
function listGames() {
  const words = folded(byId("search").value).match(/\p{L}+ \d+(?!\S)|\S+/gu) ?? [];
  const holds = (text, word) =>
    text.includes(/\d$/.test(word) && !word.includes("-") ? `${word} ` : word) ||
    (word.includes(" ") &&
      !word.startsWith(folded(t("Round {round}")[0])) &&
      word.split(" ").every((part) => text.includes(part)));
  const found = [...GAMES.entries()].filter(([, { dataset }]) => {
    const text =
      words.length && folded(`${dataset.game} ${dataset.about ?? ""} `).replace(/\b(\d{4})-/, "$1 $1-");
    return words.every((word) => holds(text, word));
  });
  const options = found.map(([index, game]) => new Option(`${index + 1}. ${game.dataset.game}`, index + 1));
  const count = new Option(t("Games found: {number}", { number: found.length }).join(""), "");
  count.disabled = true;
  fill(byId("chooser"), words.length > 0 && count, options);
  byId("chooser").value = words.length ? "" : viewer.number;
}

function openFirstFound() {
  const first = byId("chooser").querySelector("option:enabled");
  if (!first) return;
  turnTo(Number(first.value));
  byId("search").blur();
}

function start() {
  byId("viewer").hidden = false;
  byId("games").hidden = GAMES.length < 2;
  listGames();
  byId("chooser").addEventListener("change", (event) => turnTo(Number(event.target.value)));
  byId("search").addEventListener("input", listGames);
  byId("search").addEventListener("keydown", ({ key }) => key === "Enter" && openFirstFound());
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
