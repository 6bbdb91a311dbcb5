// The heading, the account of the present move, and the races.

const FATES = {
  o: ["off", "taken off"],
  c: ["captured", "captured"],
  g: ["gone", "gone"],
  n: ["next", "next to leave"],
  w: ["waiting", "on the grid"],
};
const GOAL =
  "Each player races their suit off the edge of the grid, lowest card first. The first 9 off wins.";

function setUpPanels(game) {
  const { Event, Round, Site, Date } = game.tags;
  const about = [Event, Round && `Round ${Round}`, Site, Date].filter(Boolean);
  fill(
    byId("title"),
    game.players.map((player, seat) => [seat && html("span.versus", {}, " v "), nameLabel(player)]),
  );
  fill(
    byId("subtitle"),
    ["Code 9 Attack", ...about].map((part, index) => [index && " · ", html("bdi", {}, part)]),
  );
  fill(
    byId("tags"),
    Object.entries(game.tags).map(([name, value]) => [
      html("dt", {}, name),
      html("dd", { dir: "auto" }, value),
    ]),
    game.review?.reviewer && [
      html("dt", {}, "Reviewed by"),
      html("dd", { dir: "auto" }, game.review.reviewer),
    ],
    html("dt", {}, "Position now"),
    html("dd", { id: "position" }),
  );
  byId("viewer").classList.toggle("reviewed", Boolean(game.review));
  URL.revokeObjectURL(byId("download").href);
  byId("download").href = URL.createObjectURL(new Blob([game.record]));
}

function drawNow(game, step) {
  const isLast = step === game.line.at(-1);
  const place = step.branch
    ? step.branch.isBetter
      ? "Better line"
      : "Variation"
    : `Ply ${step.ply} of ${game.steps.length}`;
  const opening = step.branch?.steps[0] === step && step.branch.comment;
  byId("now").className = `panel ${MARKS[step.mark] ?? ""} ${step.branch ? "aside" : ""}`;
  byId("position").textContent = step.position;
  fill(
    byId("said"),
    html("p.headline", {}, headline(game, step), " ", html("span.place", {}, place)),
    step.move
      ? html("p.deed", {}, html("bdi", {}, game.playerOf[step.suit].name), ` ${step.words}.`)
      : step.turn && html("p.deed", {}, html("bdi", {}, game.playerOf[step.turn].name), " moves first."),
    !step.move && !step.comment && html("p.faint", {}, GOAL),
    verdict(step),
    [opening, step.comment].map((comment) => comment && html("p.comment", { dir: "auto" }, comment)),
    step.values && html("p.faint", {}, step.values.join(" · ")),
    step.win?.[1] > 0 && html("p.faint", {}, provenWin(game, ...step.win)),
    isLast && html("p.outcome", {}, game.outcome),
  );
  fill(byId("choices"), choices(step));
}

function headline(game, step) {
  if (!step.move) return html("strong", {}, game.tags.Position ? "The start" : "The deal");
  return html("strong", { "aria-hidden": true }, html("span.number", {}, step.number), " ", moveLabel(step));
}

function verdict(step) {
  if (!step.mark && !step.why) return null;
  const [before, after] = [step.previous?.chances, step.chances].map((chances) => chances?.[step.suit]);
  const swing = before > after && html("span.swing", {}, `${before}% → ${after}%`);
  const word = step.mark && html("strong.word", {}, capitalised(MARKS[step.mark]));
  return html("p.verdict", {}, word, " ", swing, " ", step.why && html("bdi", {}, withCards(step.why)));
}

function provenWin(game, suit, turns) {
  return [html("bdi", {}, game.playerOf[suit].name), ` can force a win within ${counted(turns, "turn")}.`];
}

function choices(step) {
  const button = (selector, target, ...label) => html(selector, { onclick: () => go(target) }, label);
  const back = step.branch?.replaces;
  return [
    branchesOf(step).map(({ isBetter, steps: [first] }) =>
      button(
        isBetter ? "button.better" : "button",
        first,
        isBetter ? "Better: " : "Instead: ",
        moveLabel(first),
      ),
    ),
    back && button("button", back, "Back to ", moveLabel(back)),
  ];
}

function drawRaces(game, step) {
  const isLast = step === game.line.at(-1);
  const turn = isLast && game.result !== "*" ? null : step.turn;
  const races = game.players.map((player, seat) => {
    const [fates, cards, steps] = step.races[seat];
    const hasWon = isLast && game.result === `${player.suit}-wins`;
    const state = hasWon ? "wins" : player.suit === turn && "to move";
    const left = `${counted(cards, "card")}, ${counted(steps, "step")}`;
    return html(
      `div.race.${player.suit}.${state ? "active" : ""}`,
      {},
      html(
        "p.who",
        {},
        nameLabel(player),
        html("span.spoken", {}, `, ${player.suitName}, ${state || "waiting"}`),
      ),
      html("p.left", { title: "Cards left, and their steps to an edge" }, hasWon ? "Winner" : left),
      html("p.chips", { role: "img", "aria-label": raceInWords(fates) }, [...fates].map(chip)),
      html("p.chance", {}, step.chances && `${step.chances[player.suit]}%`),
    );
  });
  fill(byId("races"), races);
}

const rankAt = (index) => (index ? String(index + 1) : "A");
const raceInWords = (fates) =>
  [...fates].map((fate, index) => `${rankAt(index)} ${FATES[fate][1]}`).join(", ");

function chip(fate, index) {
  const [name, words] = FATES[fate];
  return html(`span.chip.${name}`, { title: `${rankAt(index)}: ${words}` }, rankAt(index));
}
