// The heading, the tags, and the account of the move that is shown.

import {
  MARKS,
  MARK_WORDS,
  SUIT_NAMES,
  byId,
  cardInWords,
  fill,
  html,
  isolated,
  moveLabel,
  nameLabel,
  t,
  withCards,
} from "./elements.js";
import { buttonTo, go } from "./navigation.js";
import { raceRows } from "./races.js";
import { legalMoves, winnerOf } from "./rules.js";
import { branchesOf, mistakeBehind, movesTo, stepWith, turnAt } from "./tree.js";

const TAG_NAMES = new Map([
  ["Event", t("Event")],
  ["Site", t("Site")],
  ["Date", t("Date")],
  ["Round", t("Round")],
  ["Table", t("Table")],
  ["Seed", t("Seed")],
  ["Position", t("The start")],
]);

export const turnsInWords = (number) => (number === 1 ? t("1 turn") : t("{number} turns", { number }));

export function markInWords(mark) {
  const word = MARK_WORDS[mark];
  return word && html("strong.word", {}, word[0].toUpperCase() + word.slice(1));
}

export function setUpPanels(game) {
  const { Event: event, Round: round, Table: table, Site: site, Date: date } = game.tags;
  const about = [event, round && t("Round {round}", { round }), table && t("Table {number}", { number: table }), site, date].filter(Boolean);
  const names = game.players.map(({ name }) => name.slice(0, 40));
  document.title = [names.join(` ${t("v")} `), ...about, "Code 9 Attack"].join(" · ");
  fill(
    byId("title"),
    game.players.map((player, seat) => [seat && html("span.versus", {}, ` ${t("v")} `), nameLabel(player)]),
  );
  fill(
    byId("subtitle"),
    ["Code 9 Attack", ...about].map((part, index) => [index && " · ", isolated(part)]),
  );
  const rows = [
    ...game.players.map(({ suit, name }) => [SUIT_NAMES[suit], name]),
    ...Object.entries(game.tags).map(([name, value]) => [TAG_NAMES.get(name) ?? name, value]),
    ...(game.review?.reviewer ? [[t("Reviewed by"), game.review.reviewer]] : []),
  ];
  fill(
    byId("tags"),
    rows.map(([name, value]) => [html("dt", {}, name), html("dd", { dir: "auto" }, value)]),
    html("dt", {}, t("Position now")),
    html("dd", { id: "position" }),
  );
  byId("viewer").classList.toggle("reviewed", Boolean(game.review));
  byId("viewer").classList.toggle("result-only", Boolean(game.isResultOnly));
  const link = byId("download");
  const words = [...names.map((name) => name.slice(0, 20)), date, game.number].filter(Boolean);
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([game.record]));
  link.download = `${words.join("-").replace(/[^\p{L}\p{N}]+/gu, "-")}.c9n`;
}

// How the game or the line has ended at this step, if it has.
function outcomeAt(game, step) {
  if (step === game.end) return game.outcome;
  if (turnAt(game, step)) return null;
  const winner = game.playerOf[winnerOf(step.position)];
  return winner ? t("{name} wins", { name: isolated(winner.name) }) : t("Nobody can move: a draw");
}

function placeInWords(game, { branch, round, ply }) {
  if (branch?.isTrial) return t("Your own line");
  if (branch?.isRefutation) return t("Best play after the mistake");
  if (branch) return branch.isBetter ? t("Better line") : t("Variation");
  return round > 0 && t("Round {number} of {count}, ply {ply}", { number: round, count: game.end.round, ply });
}

export function drawPanels(game, step) {
  const [turn, outcome] = [turnAt(game, step), outcomeAt(game, step)];
  const winner = step === game.end && game.result.endsWith("wins") ? game.result[0] : winnerOf(step.position);
  const branchComment = step.branch?.steps[0] === step && step.branch.comment;
  byId("now").className = `panel ${MARKS[step.mark] ?? ""} ${step.branch ? "aside" : ""}`;
  byId("now").dataset.ply = step.ply;
  byId("position").textContent = step.position;
  fill(byId("status"), turn ? t("{name} to move", { name: nameLabel(game.playerOf[turn]) }) : outcome);
  fill(
    byId("said"),
    html("p.headline", {}, headline(game, step), " ", html("span.place", {}, placeInWords(game, step))),
    step.move ? html("p.deed", {}, describeMove(game, step)) : introduction(game, turn),
    verdict(game, step),
    [branchComment, step.comment].map((comment) => comment && html("p.comment", { dir: "auto" }, comment)),
    step.values && html("p.faint", {}, step.values.join(" · ")),
    step.win?.[1] > 0 && html("p.faint", {}, provenWin(game, ...step.win)),
    step.draw && html("p.faint", {}, step.draw),
    outcome && html("p.outcome", {}, outcome),
  );
  const hadFocus = byId("choices").contains(document.activeElement);
  fill(byId("choices"), choices(step));
  if (hadFocus) byId("choices").firstChild?.focus({ preventScroll: true });
  fill(byId("races"), raceRows(game.players, { ...step, moves: movesTo(step), turn, winner }));
}

export function headline(game, step) {
  if (!step.move) return html("strong", {}, game.tags.Position ? t("The start") : t("The deal"));
  return html("strong", { "aria-hidden": true }, html("span.number", {}, step.number), " ", moveLabel(step));
}

const introduction = (game, turn) => [
  turn && html("p.deed", {}, t("{name} moves first.", { name: isolated(game.playerOf[turn].name) })),
  !game.start.comment &&
    html(
      "p.faint",
      {},
      t("Each player races their suit off the edge of the grid, lowest card first. The first 9 off wins."),
      " ",
      t("Move a card at any time to try a move of your own."),
    ),
];

function verdict(game, step) {
  const { mark, effect, status, branch } = step;
  const mistake = mistakeBehind(step);
  const { why } = mistake;
  const isJudged = branch?.isTrial && step.chances;
  const parts = [
    markInWords(mark),
    isJudged && !mark && !why && html("strong.word.good", {}, t("No mistake")),
    branch?.isBetter && branch.steps[0] === step && html("strong.word.good", {}, t("The better move")),
    why && mistake !== step && html("strong", {}, branch.isBetter ? t("In place of") : t("After"), " ", moveLabel(mistake), ":"),
    why && html("bdi", {}, withCards(why)),
    isJudged && !mark && chancesInWords(game, step),
    (status ?? effect) && html("span.effect", {}, status ?? effect),
    step.reply && t("Best reply: {move}", { move: moveOffer("button.move", step, step.reply) }),
  ].filter(Boolean);
  const spaced = parts.map((part) => [part, " "]);
  return parts.length > 0 && html("p.verdict", {}, spaced);
}

const chancesInWords = (game, { suit, chances }) =>
  t("Chances for {name}: {share}%.", { name: isolated(game.playerOf[suit].name), share: chances[suit] });

const moveOffer = (selector, step, move, label = moveLabel({ move })) =>
  html(selector, { onclick: () => go(stepWith(step, move)) }, label);

function provenWin(game, suit, turns) {
  const name = isolated(game.playerOf[suit].name);
  return t("{name} can force a win within {turns}.", { name, turns: turnsInWords(turns) });
}

function choices(step) {
  const { branch, position } = step;
  const mustPass = !step.next && legalMoves(position)[0] === "pass";
  // Inside the reply's line the better line is offered, and the other way round.
  const mistake = mistakeBehind(step);
  const reply = !branch?.isRefutation && mistake.refutation?.steps[0];
  const others = branchesOf(mistake).filter((other) => mistake === step || (other.isBetter && other !== branch));
  return [
    reply && buttonTo("button.reply", reply, t("The reply:"), " ", moveLabel(reply)),
    others.map(({ isBetter, steps: [first] }) =>
      isBetter
        ? buttonTo("button.better", first, t("Better:"), " ", moveLabel(first))
        : buttonTo("button", first, t("Instead:"), " ", moveLabel(first)),
    ),
    mustPass && moveOffer("button", step, "pass", t("Pass")),
    branch && buttonTo("button", branch.replaces, branch.replaces.branch ? t("Back") : t("Back to the game")),
  ];
}

export function describeMove(game, { move, suit, to }, name = isolated(game.playerOf[suit].name)) {
  if (move === "pass") return t("{name} has no move, and passes.", { name });
  const card = cardInWords(move);
  if (to === "off") return t("{name} takes the {card} off.", { name, card });
  if (move[2] === "-") return t("{name} moves the {card} to {square}.", { name, card, square: to });
  return t("{name} captures the {victim} with the {card}.", {
    name,
    card,
    victim: cardInWords(move.slice(3)),
  });
}
