// The heading, the account of the present move, and the races.

const FATES = {
  off: t("taken off"),
  captured: t("captured"),
  gone: t("gone"),
  next: t("next to leave"),
  waiting: t("on the grid"),
};

function setUpPanels(game) {
  const { Event, Round, Site, Date } = game.tags;
  const about = [Event, Round && t("Round {round}", { round: Round }), Site, Date].filter(Boolean);
  fill(
    byId("title"),
    game.players.map((player, seat) => [seat && html("span.versus", {}, ` ${t("v")} `), nameLabel(player)]),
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
      html("dt", {}, t("Reviewed by")),
      html("dd", { dir: "auto" }, game.review.reviewer),
    ],
    html("dt", {}, t("Position now")),
    html("dd", { id: "position" }),
  );
  byId("viewer").classList.toggle("reviewed", Boolean(game.review));
  URL.revokeObjectURL(byId("download").href);
  byId("download").href = URL.createObjectURL(new Blob([game.record]));
  const words = [
    ...game.players.map(({ name }) => name.slice(0, 20)),
    Date,
    GAMES.length > 1 && viewer.number,
  ];
  byId("download").download = `${words
    .filter(Boolean)
    .join("-")
    .replace(/[^\p{L}\p{N}]+/gu, "-")}.c9n`;
}

function drawNow(game, step) {
  const isLast = step === game.line.at(-1);
  const place = step.branch
    ? step.branch.isBetter
      ? t("Better line")
      : [t("Variation"), ` ${placeOf(step)}`]
    : t("Ply {ply} of {count}", { ply: step.ply, count: game.steps.length });
  const opening = step.branch?.steps[0] === step && step.branch.comment;
  byId("now").className = `panel ${MARKS[step.mark] ?? ""} ${step.branch ? "aside" : ""}`;
  byId("position").textContent = positionOf(step);
  const mover = step.turn && { name: isolated(game.playerOf[step.turn].name) };
  fill(byId("status"), mover ? t("{name} to move", mover) : isLast && game.outcome);
  fill(
    byId("said"),
    html("p.headline", {}, headline(game, step), " ", html("span.place", {}, place)),
    step.move
      ? html("p.deed", {}, deedOf(game, step))
      : step.turn &&
          html("p.deed", {}, t("{name} moves first.", { name: isolated(game.playerOf[step.turn].name) })),
    !step.move &&
      !step.comment &&
      html(
        "p.faint",
        {},
        t("Each player races their suit off the edge of the grid, lowest card first. The first 9 off wins."),
      ),
    verdict(step),
    [opening, step.comment].map((comment) => comment && html("p.comment", { dir: "auto" }, comment)),
    step.values && html("p.faint", {}, step.values.join(" · ")),
    step.win?.[1] > 0 && html("p.faint", {}, provenWin(game, ...step.win)),
    isLast && html("p.outcome", {}, game.outcome),
  );
  fill(byId("choices"), choices(step));
}

function headline(game, step) {
  if (!step.move) return html("strong", {}, game.tags.Position ? t("The start") : t("The deal"));
  return html("strong", { "aria-hidden": true }, html("span.number", {}, step.number), " ", moveLabel(step));
}

function verdict(step) {
  if (!step.mark && !step.why && !step.cost) return null;
  const [before, after] = [step.previous?.chances, step.chances].map((chances) => chances?.[step.suit]);
  const swing = before - after >= (step.cost ? 5 : 1) && html("span.swing", {}, `${before}% → ${after}%`);
  const word = step.mark && html("strong.word", {}, capitalised(MARK_WORDS[step.mark]));
  const cost = step.cost && [
    html("span.swing", {}, t("Costs {turns}.", { turns: turnsInWords(step.cost) })),
    " ",
  ];
  return html("p.verdict", {}, word, " ", swing, " ", cost, step.why && html("bdi", {}, withCards(step.why)));
}

function provenWin(game, suit, turns) {
  return t("{name} can force a win within {turns}.", {
    name: isolated(game.playerOf[suit].name),
    turns: turnsInWords(turns),
  });
}

function choices(step) {
  const button = (selector, target, ...label) => html(selector, { onclick: () => go(target) }, label);
  const back = step.branch?.replaces;
  return [
    branchesOf(step).map(({ isBetter, steps: [first] }) =>
      button(
        isBetter ? "button.better" : "button",
        first,
        isBetter ? t("Better:") : t("Instead:"),
        " ",
        moveLabel(first),
      ),
    ),
    back && button("button", back, t("Back to {move}", { move: moveLabel(back) })),
  ];
}

function deedOf(game, step, name = isolated(game.playerOf[step.suit].name)) {
  if (!step.from) return t("{name} has no move, and passes.", { name });
  const card = cardInWords(step.move);
  if (step.move[2] === "x")
    return t("{name} captures the {victim} with the {card}.", {
      name,
      card,
      victim: cardInWords(step.move.slice(3)),
    });
  if (step.to) return t("{name} moves the {card} to {square}.", { name, card, square: step.to });
  return t("{name} takes the {card} off.", { name, card });
}

function drawRaces(game, step) {
  const races = game.players.map((player) => {
    const { fates, cards, steps } = raceOf(step, player.suit);
    const hasWon = step === game.line.at(-1) && game.result === `${player.suit}-wins`;
    const state = hasWon ? t("Winner") : player.suit === step.turn && t("to move");
    const left = [
      cards === 1 ? t("1 card") : t("{number} cards", { number: cards }),
      ", ",
      steps === 1 ? t("1 step") : t("{number} steps", { number: steps }),
    ];
    const spoken = fates.map((fate, index) => `${rankAt(index)} ${FATES[fate]}`).join(", ");
    const lead = step.leads && html("small", { title: t("Lead, in turns") }, signed(step.leads[player.suit]));
    return html(
      `div.race.${player.suit}.${state ? "active" : ""}`,
      {},
      html(
        "p.who",
        {},
        nameLabel(player),
        html("span.spoken", {}, `, ${SUIT_NAMES[player.suit]}`, state && [", ", state]),
      ),
      html("p.left", { title: t("Cards left, and their steps to an edge") }, hasWon ? state : left),
      html("p.chips", { role: "img", "aria-label": spoken }, fates.map(chip)),
      html("p.chance", {}, step.chances && `${step.chances[player.suit]}%`, lead),
    );
  });
  fill(byId("races"), races);
}

const rankAt = (index) => (index ? String(index + 1) : "A");
const chip = (fate, index) =>
  html(`span.chip.${fate}`, { title: `${rankAt(index)}: ${FATES[fate]}` }, rankAt(index));
