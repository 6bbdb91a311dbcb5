// The Table screen: draws the game, and turns taps on the board into actions.

import { Board } from "../web/board.js";
import { byId, fill, html, isolated, sign, t, withCards } from "../web/elements.js";
import { raceRows } from "../web/races.js";
import { cardsIn, distance, legalMoves, squaresOf, whyIllegal } from "../web/rules.js";
import { DATA, api } from "./client.js";
import { button, closeSheet, link } from "./sheets.js";
import { moveList, openCorrections, openMoves, openSquares, replaceMove, squaresOfTap, tapLabel, tapOf, waitingTaps, whyRefused } from "./table_corrections.js";
import { invite, openMenu, takeSeat } from "./table_menus.js";
import { act, ask, follow, leaveFor, positionAt, roundOf, show, table } from "./table_state.js";

// What each part of the page was last drawn from.
const drawn = {};
let selected = null;

const board = new Board(byId("board"), {
  onMove: (move) => (table.view.replacing ? replaceMove(table.view.replacing, move) : act("move", { move })),
  onPick(from, to) {
    const cards = cardsIn(table.state.start);
    if (cards.has(from) && cards.has(to)) act("swap", { cards: [cards.get(from), cards.get(to)] });
  },
  onWrongTry: refuse,
  // A tap on a neighbour of one's own suit only selects it. With real cards, it may be a move that a slip hides.
  onSelect(square) {
    const from = selected;
    selected = square;
    if (from && square && distance(from, square) === 1 && table.state.hasRealCards && !table.view.swapping) refuse(from, square);
  },
});

// It keeps the squares, since after an earlier slip another card may really stand there.
function refuse(from, to) {
  const { position } = boardState();
  const { hasRealCards, canCorrect } = table.state;
  const isRecording = hasRealCards && canCorrect && !table.view.replacing;
  const advice = isRecording ? ` ${t("If the real cards differ, correct the record.")}` : "";
  show({ ...table.view, remark: whyRefused(position, from, to) + advice, refused: to ? tapOf({ from, to }) : "" });
}

function boardState() {
  const { start, position, legal, moves, waiting, question } = table.state;
  const { replacing, swapping, hint } = table.view;
  if (question) return { position, legal, marked: question.taps.map(squaresOfTap), named: question.cards };
  if (swapping) return { position: start, picking: true };
  const marked = waiting.taps.slice(0, 1).map(squaresOfTap);
  if (replacing > moves.length) return { position, legal: legalMoves(position), marked };
  const ply = replacing ?? moves.length;
  const before = positionAt(ply - 1);
  const last = ply > 0 ? squaresOf(before, moves[ply - 1]) : undefined;
  if (replacing) return { position: before, legal: legalMoves(before), last };
  const { isSlow, move, ply: sentAt } = table.pending ?? {};
  if (isSlow) return { position, marked: move && sentAt === ply ? [squaresOf(position, move)] : [] };
  return { position, legal, last, marked, hint: hint && squaresOf(position, hint) };
}

function stateBefore(ply) {
  const position = positionAt(ply - 1);
  return { position, moves: table.state.moves.slice(0, ply - 1), turn: position[0] };
}

async function giveHint() {
  show({ remark: `${t("Thinking")}…` });
  const asked = table.view;
  const { version, move, reason, message } = await ask("hint").catch((error) => error);
  if (table.view === asked && (message || version === table.state.version)) show({ hint: move, remark: message ?? reason });
}

async function startNextGame() {
  try {
    leaveFor((await api(`/api/games/next${location.search}`, {})).url);
  } catch (error) {
    show({ remark: error.message });
  }
}

// A guest's own seat, while it is free or another plays it.
const seatLeft = () => !DATA.isHost && table.state.turn && table.state.players.find(({ isOwn, isMine }) => isOwn && !isMine);

function troubleMessage() {
  const { connectionProblem, pending, state } = table;
  if (pending?.isSlow) return html("strong.sending", {}, connectionProblem ? t("No connection. Your tap is sent as soon as there is one.") : `${t("Sending your tap")}…`);
  return (connectionProblem || state.problem) && html("strong.problem", {}, connectionProblem || state.problem);
}

function waitingMessage() {
  const { position, waiting, legal } = table.state;
  const { from, to } = squaresOfTap(waiting.taps[0]);
  const tap = tapLabel(waiting.taps[0]);
  if (!whyIllegal(position, from, to)) return t("{tap} is waiting.", { tap });
  return legal.length ? t("{tap} doesn't fit. Make the real move, or correct an earlier slip.", { tap }) : t("{tap} doesn't fit.", { tap });
}

function message() {
  const { notice, moves, players, legal, turn, score, waiting } = table.state;
  const { replacing, swapping, remark } = table.view;
  if (remark) return html("strong", {}, withCards(remark));
  if (replacing) return t("Make the move that was really played.");
  if (swapping) return t("This is the layout at the start. Tap the two cards to swap.");
  if (waiting.taps.length) return [html("strong", {}, waitingMessage()), notice && [" ", withCards(notice)]];
  if (score && (!turn || !moves.length)) return [notice && [withCards(notice), " "], html("strong", {}, score)];
  if (notice) return html("strong", {}, withCards(notice));
  const { standIn, person } = seatLeft() || {};
  if (standIn) return html("strong", {}, t("{other} is playing for {name}.", { other: standIn, name: person }));
  if (!moves.length) return legal.length > 0 && t("Tap a card and then a square, or drag it.");
  const [move, name] = [moves.at(-1), isolated(players[(moves.length - 1) % players.length].name)];
  if (move === "pass") return t("{name} has no move, and passes.", { name });
  return t("{name} played {move}.", { name, move: withCards(move) });
}

// The guard against stray taps knows each button by its question, since two questions can have the same labels.
function answers({ id, yes, waitingFor, isMine }) {
  const answer = (label, name, body, kinds) => {
    const element = button(label, () => act(name, { question: id, ...body }), kinds);
    Object.assign(element.dataset, { key: `${id} ${label}`, answer: "" });
    return element;
  };
  if (yes) return [answer(t("No"), "answer", { yes: false }), answer(yes, "answer", { yes: true }, "primary")];
  return [html("span.grow", {}, waitingFor), isMine && answer(t("Withdraw"), "withdraw")];
}

function nextButton(isPlayer) {
  const { nextGame, isClubTable, hasRealCards } = table.state;
  if (isClubTable) return link(t("Club"), "/club", "primary");
  if (nextGame) return button(t("Next game"), startNextGame, "primary");
  if (!isPlayer && !DATA.isHost) return link(t("New game"), "/new", "primary");
  if (hasRealCards) return link(t("Next game"), `/layout${location.search}&for=next`, "primary");
  return button(t("Next game"), startNextGame, "primary");
}

function undoButton() {
  const { canUndo, canUndoCorrection } = table.state;
  if (canUndoCorrection) return button(t("Undo the correction"), () => act("undo-correction"));
  return Object.assign(button(t("Undo"), () => act("undo")), { disabled: !canUndo });
}

function actions() {
  const { sequel, turn, players, legal, canCorrect, hasRealCards, moves, waiting } = table.state;
  const { replacing, swapping, refused } = table.view;
  const [isSeated, isSeatFree] = ["isMine", "isFree"].map((flag) => players.some((player) => player[flag]));
  const [undo, moveButton] = [undoButton(), button(t("Moves"), openMoves)];
  const correct = button(t("Correct the record"), () => openCorrections(refused), refused === undefined ? "" : "primary");
  const inviting = DATA.hasGuests && isSeatFree && button(t("Invite a phone"), invite, "primary");
  if (replacing || swapping) {
    return [button(t("Cancel"), () => show({})), replacing <= moves.length && button(t("Choose the squares"), () => openSquares(replacing))];
  }
  if (sequel) return [link(t("Carry on"), sequel, "primary")];
  if (waiting.taps.length && canCorrect) return [undo, correct, moveButton];
  if (!turn) {
    const isPlayer = players.some(({ isMine, isOwn }) => isMine || isOwn);
    return [nextButton(isPlayer), moves.length > 0 && link(t("Review"), `/review${location.search}`), !undo.disabled && undo];
  }
  if (seatLeft() && !isSeated) return [button(t("Take my seat back"), () => act("take", { suit: seatLeft().suit }), "primary")];
  if (!isSeated) {
    const canSit = isSeatFree || players.some(({ level, person }) => level && person);
    const sit = button(t("Take a seat"), takeSeat, DATA.isHost ? "" : "primary");
    return [!undo.disabled && undo, canSit ? sit : moveButton, DATA.isHost && inviting];
  }
  const hint = Object.assign(button(t("Hint"), giveHint), { disabled: !legal.length });
  return [undo, hasRealCards && canCorrect ? correct : hint, inviting || moveButton];
}

function headline() {
  const { replacing, swapping } = table.view;
  const suit = table.state.turn || table.state.winner;
  if (replacing) return t("Round {number}", { number: roundOf(replacing) });
  return swapping ? t("The layout") : [suit && [sign(suit), " "], isolated(table.state.headline)];
}

// So that a screen reader says a question once, its buttons keep the focus, and a list stays where it was scrolled.
function drawIfChanged(id, source, content) {
  byId(id).hidden = !source;
  if (drawn[id] !== (drawn[id] = JSON.stringify(source))) fill(byId(id), source && content());
}

table.onChange = () => {
  const { state } = table;
  const { question, waiting, players } = state;
  const focused = [...byId("actions").children].indexOf(document.activeElement);
  board.set(boardState());
  selected = board.selected;
  document.title = `${state.headline} · Code 9 Attack`;
  fill(byId("headline"), headline());
  byId("headline").classList.toggle("long", state.headline.length > 32);
  fill(byId("races"), raceRows(players, table.view.replacing ? stateBefore(table.view.replacing) : state));
  drawIfChanged("waiting", waiting.taps.length > 0 && [state.version, state.canCorrect], waitingTaps);
  fill(byId("message"), html("span", {}, troubleMessage() || message()));
  byId("message").classList.toggle("long", byId("message").textContent.length > 80);
  fill(byId("actions"), actions()).children[focused]?.focus();
  byId("table").setAttribute("aria-busy", Boolean(table.pending?.isSlow));
  drawIfChanged("question", question && [question, troubleMessage()?.textContent], () => html("span", {}, troubleMessage() || withCards(question.text)));
  byId("question").classList.toggle("long", question?.text.length > 80);
  drawIfChanged("answers", question, () => answers(question));
  fill(byId("history"), moveList());
  if (!table.view.replacing) byId("history").scrollTop = byId("history").scrollHeight;
  // The QR code has done its work once the last free seat is taken.
  const hasFreeSeat = players.some(({ isFree }) => isFree);
  if (drawn.hasFreeSeat && !hasFreeSeat && document.querySelector(".invitation")) closeSheet();
  drawn.hasFreeSeat = hasFreeSeat;
};
byId("menu").addEventListener("click", openMenu);
table.onChange();
follow();
if (location.hash === "#invite") {
  history.replaceState(null, "", location.search);
  invite();
}
