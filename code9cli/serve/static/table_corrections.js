// "Correct the record": the list of moves, the taps that wait after a correction, and their dialogs.

import { fill, html, moveLabel, t, withCards } from "../web/elements.js";
import { SQUARES, cardsIn, distance, squaresOf, whyIllegal } from "../web/rules.js";
import { askFirst, button, closeSheet, link, openSheet, select } from "./sheets.js";
import { act, ask, positionAt, roundOf, show, table } from "./table_state.js";

// A tap is a move by its squares, as in "e6-d6" or "a1-off".
export const tapOf = ({ from, to }) => `${from}-${to}`;
export const squaresOfTap = (tap) => ({ from: tap.slice(0, 2), to: tap.slice(3) });
export const tapLabel = (tap) => `${tap.slice(0, 2)}→${tap.endsWith("off") ? t("Off").toLowerCase() : tap.slice(3)}`;

// One who keeps score has no cards, so "not your card" would say nothing.
export function whyRefused(position, from, to) {
  const card = cardsIn(position).get(from);
  if (!card) return t("There is no card on {square}.", { square: from });
  if (card[1] === position[0] || !table.state.hasRealCards) return whyIllegal(position, from, to);
  return t("{card} is not {name}'s card.", { card, name: table.state.players.find(({ suit }) => suit === position[0]).name });
}

export function replaceMove(ply, move) {
  act("replace", { ply, tap: tapOf(squaresOf(positionAt(ply - 1), move)) });
}

function correctOnGrid(view) {
  closeSheet();
  show(view);
}

// The moves by rounds. Whoever may correct the game can tap one to replace it.
export function moveList() {
  const { moves, players, canCorrect } = table.state;
  const list = html("div.rounds");
  list.style.setProperty("--seats", players.length);
  const cells = moves.map((move, index) => {
    const ply = index + 1;
    const attributes = { onclick: () => correctOnGrid({ replacing: ply }), "aria-current": table.view.replacing === ply };
    return [
      index % players.length === 0 && html("span.faint", {}, `${roundOf(ply)}.`),
      canCorrect && move !== "pass" ? html("button", attributes, moveLabel({ move })) : html("span", {}, moveLabel({ move })),
    ];
  });
  if (!moves.length) return html("p.faint", {}, t("No move has been made yet."));
  return [canCorrect && html("p.faint", {}, t("To correct a move, tap it.")), fill(list, cells)];
}

export const openMoves = () => openSheet(t("Moves"), moveList());

// The grid takes only a move that is legal on it. While another slip is still there, the true one may not be.
function squaresForm(ply, tap) {
  const optionsOf = (squares) => Object.fromEntries(squares.map((each) => [each, each === "off" ? t("Off") : each]));
  const { from, to } = squaresOfTap(tap);
  const targets = html("label.row.grow");
  function drawTargets(square, chosen) {
    const squares = [...SQUARES.filter((each) => distance(square, each) === 1), ...(/[af16]/.test(square) ? ["off"] : [])];
    fill(targets, t("To"), select(t("To"), optionsOf(squares), squares.includes(chosen) ? chosen : squares[0]));
  }
  const sources = select(t("From"), optionsOf([...SQUARES].sort()), from, ({ target }) => drawTargets(target.value));
  const save = () => act("replace", { ply, tap: tapOf({ from: sources.value, to: targets.lastChild.value }) });
  drawTargets(from, to);
  return [html("div.row", {}, html("label.row.grow", {}, t("From"), sources), targets), button(t("Use these squares"), save)];
}

export function openSquares(ply) {
  const tap = table.view.refused || tapOf(squaresOf(positionAt(ply - 1), table.state.moves[ply - 1]));
  const advice = t("Choose the squares of the move that was really played. If it doesn't fit yet, it waits.");
  openSheet(t("Round {number}", { number: roundOf(ply) }), html("p", {}, advice), squaresForm(ply, tap));
}

function openWaitingTap(tap, index) {
  const ply = table.state.moves.length + index + 1;
  const { from, to } = squaresOfTap(tap);
  const isOnGrid = index === 0 && table.state.turn;
  openSheet(
    t("Waiting tap {tap}", { tap: tapLabel(tap) }),
    isOnGrid && html("p", {}, withCards(whyRefused(table.state.position, from, to))),
    isOnGrid && button(t("Make the real move on the grid"), () => correctOnGrid({ replacing: ply }), "primary"),
    squaresForm(ply, tap),
    button(t("Drop this tap"), () => act("drop", { ply }), "danger"),
  );
}

export function waitingTaps() {
  const { waiting, canCorrect } = table.state;
  const chip = (tap, index) =>
    html("button", { onclick: () => openWaitingTap(tap, index), ...(!canCorrect && { disabled: "" }) }, tapLabel(tap));
  const label = html("strong", {}, t("Waiting ({number}):", { number: waiting.taps.length }));
  return [label, html("div", {}, waiting.taps.map(chip), waiting.result && html("span", {}, waiting.result))];
}

function dropAll() {
  const { taps, result } = table.state.waiting;
  const question = [
    t("These taps leave the record: {taps}.", { taps: taps.map(tapLabel).join(", ") }),
    result && [" ", t("The result goes too.")],
  ];
  askFirst(t("Drop the waiting taps"), question, t("Yes, drop them"), () => act("drop"));
}

// `refused` is a tap for a move that was made on the real table. An earlier slip may be to blame for it, or
// else for the first waiting tap.
export async function openCorrections(refused) {
  const { turn, waiting, moves } = table.state;
  const tap = refused || waiting.taps[0];
  const slips = tap ? await ask("slips", { tap }).catch(() => []) : [];
  const suggestion = ({ ply, move }) => {
    const text = t("In round {round} it was {move}, not {old}", { round: roundOf(ply), move, old: moves[ply - 1] });
    return button(html("span", {}, withCards(text)), () => replaceMove(ply, move), "primary");
  };
  openSheet(
    t("Correct the record"),
    slips.map(suggestion),
    button(t("Change an earlier move"), openMoves),
    button(t("Swap two cards of the layout"), () => correctOnGrid({ swapping: true })),
    waiting.taps.length > 0 && button(t("Drop the waiting taps"), dropAll),
    turn && link(t("Set the cards as they lie"), `/layout${location.search}`),
  );
}
