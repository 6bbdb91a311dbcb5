// The diagrams that a printed page has: the start, the moves that mattered most, and the end.

const MOST_KEY_POSITIONS = 4;

function setUpDiagrams(game) {
  const weight = (step) =>
    8 * (step.ply === game.review?.turningPoint) +
    2 * (MISTAKES.indexOf(step.mark) + 1) +
    Boolean(step.comment);
  const key = game.steps.filter(weight).sort((one, other) => weight(other) - weight(one));
  const steps = new Set([game.start, ...key.slice(0, MOST_KEY_POSITIONS), game.line.at(-1)]);
  const inOrder = [...steps].sort((one, other) => one.ply - other.ply);
  fill(
    byId("diagrams"),
    inOrder.map((step) => diagram(game, step)),
  );
}

function diagram(game, step) {
  const [cards, files] = [cardsIn(step), [..."abcdef"]];
  const cell = (square) =>
    html(square === step.to ? "td.moved" : "td", {}, cards.has(square) && cardLabel(cards.get(square)));
  const rows = [..."654321"].map((row) =>
    html("tr", {}, html("th", {}, row), ...files.map((file) => cell(file + row))),
  );
  const foot = html("tr", {}, html("th"), ...files.map((file) => html("th", {}, file)));
  const remark = step === game.line.at(-1) && step.move ? game.outcome : step.why;
  return html(
    "figure",
    {},
    html("table", {}, rows, foot),
    html("figcaption", {}, headline(game, step), " ", remark),
  );
}
