// The Table screen: draws the game, and turns taps on the board into actions.

import { Board } from "../web/board.js";
import { byId, fill, html, isolated, sign, t, withCards } from "../web/elements.js";
import { raceRows } from "../web/races.js";
import { cardsIn, legalMoves, squaresOf, whyIllegal } from "../web/rules.js";
import { DATA, api } from "./client.js";
import { button, link } from "./sheets.js";
import { invite, openMending, openMenu, openMoves, takeSeat } from "./table_menus.js";
import { act, ask, follow, leaveFor, moveList, positionAt, roundOf, show, table } from "./table_state.js";

let questionDrawn = "";

const board = new Board(byId("board"), {
  onMove: (move) => (table.view.replacing ? act("replace", { ply: table.view.replacing, move }) : act("move", { move })),
  onPick(from, to) {
    const cards = cardsIn(table.state.start);
    if (cards.has(from) && cards.has(to)) act("swap", { cards: [cards.get(from), cards.get(to)] });
  },
  onWrongTry(from, to) {
    const { position } = boardState();
    // By its squares, since after an earlier slip another card may really stand there.
    const refused = to ? `${from}-${to}` : "";
    show({ ...table.view, remark: whyIllegal(position, from, to), refused });
  },
});

function boardState() {
  const { start, position, legal, moves } = table.state;
  const { replacing, swapping, hint } = table.view;
  if (swapping) return { position: start, picking: true };
  const ply = replacing ?? moves.length;
  const before = positionAt(ply - 1);
  const last = ply > 0 ? squaresOf(before, moves[ply - 1]) : undefined;
  if (replacing) return { position: before, legal: legalMoves(before), last };
  return { position, legal, last, hint: hint && squaresOf(position, hint) };
}

function stateBefore(ply) {
  const position = positionAt(ply - 1);
  return { position, moves: table.state.moves.slice(0, ply - 1), turn: position[0] };
}

async function giveHint() {
  show({ remark: `${t("Thinking")}…` });
  const { version, move, reason, message } = await ask("hint").catch((error) => error);
  if (message || version === table.state.version) show({ hint: move, remark: message ?? reason });
}

async function startNextGame() {
  try {
    leaveFor((await api(`/api/games/next${location.search}`, {})).url);
  } catch (error) {
    show({ remark: error.message });
  }
}

function message() {
  const { problem, notice, moves, players, legal, turn, score } = table.state;
  const { replacing, swapping, remark } = table.view;
  if (table.connectionProblem || problem) return html("strong.problem", {}, table.connectionProblem || problem);
  if (remark) return html("strong", {}, withCards(remark));
  if (replacing) return t("Make the move that was really played.");
  if (swapping) return t("This is the layout at the start. Tap the two cards to swap.");
  if (score && (!turn || !moves.length)) return [notice && [withCards(notice), " "], html("strong", {}, score)];
  if (notice) return html("strong", {}, withCards(notice));
  if (!moves.length) return legal.length > 0 && t("Tap a card and then a square, or drag it.");
  const [move, name] = [moves.at(-1), isolated(players[(moves.length - 1) % players.length].name)];
  if (move === "pass") return t("{name} has no move, and passes.", { name });
  return t("{name} played {move}.", { name, move: withCards(move) });
}

function question({ id, text, agree, isMine }) {
  const answer = (yes) => () => act("answer", { question: id, yes });
  const buttons = [
    agree && [button(t("No"), answer(false)), button(agree, answer(true), "primary")],
    isMine && button(t("Withdraw"), () => act("withdraw", { question: id })),
  ];
  return [html("p", {}, table.connectionProblem || withCards(text)), html("div.row.actions", {}, buttons)];
}

function nextButton(isPlayer) {
  const { nextGame, isClubTable, hasRealCards } = table.state;
  if (isClubTable) return link(t("Club"), "/club", "primary");
  if (nextGame) return button(t("Next game"), startNextGame, "primary");
  if (!isPlayer && !DATA.isHost) return link(t("New game"), "/new", "primary");
  if (hasRealCards) return link(t("Next game"), `/layout${location.search}&for=next`, "primary");
  return button(t("Next game"), startNextGame, "primary");
}

function actions() {
  const { sequel, turn, players, legal, canUndo, isInCharge, hasRealCards, moves } = table.state;
  const { replacing, swapping, refused } = table.view;
  const mine = players.filter(({ isMine }) => isMine);
  const free = players.find(({ isFree }) => isFree);
  const undo = Object.assign(button(t("Undo"), () => act("undo")), { disabled: !canUndo });
  if (replacing || swapping) return [button(t("Cancel"), () => show({}))];
  if (sequel) return [link(t("Carry on"), sequel, "primary")];
  if (!turn) {
    const review = `/review${location.search}${mine.length === 1 ? `&suit=${mine[0].suit}` : ""}`;
    return [nextButton(mine.length > 0), moves.length > 0 && link(t("Review"), review), canUndo && undo];
  }
  if (free && !mine.length) return [button(t("Take a seat"), takeSeat, "primary")];
  if (!mine.length) return [button(t("Moves"), openMoves)];
  const hint = Object.assign(button(t("Hint"), giveHint), { disabled: !legal.length });
  const mend = button(t("Mend a slip"), () => openMending(refused), refused === undefined ? "" : "primary");
  if (free && DATA.hasGuests) return [undo, hint, button(t("Invite a phone"), invite, "primary")];
  return [undo, hasRealCards && isInCharge ? mend : hint, button(t("Moves"), openMoves)];
}

function headline() {
  const { replacing, swapping } = table.view;
  const suit = table.state.turn || table.state.winner;
  if (replacing) return t("Round {number}", { number: roundOf(replacing) });
  return swapping ? t("The layout") : [suit && [sign(suit), " "], isolated(table.state.headline)];
}

table.onChange = () => {
  const { state } = table;
  const focused = [...byId("actions").children].indexOf(document.activeElement);
  board.set(boardState());
  document.title = `${state.headline} · Code 9 Attack`;
  fill(byId("headline"), headline());
  byId("headline").classList.toggle("long", state.headline.length > 32);
  fill(byId("races"), raceRows(state.players, table.view.replacing ? stateBefore(table.view.replacing) : state));
  fill(byId("message"), html("span", {}, message()));
  fill(byId("actions"), actions()).children[focused]?.focus();
  byId("question").hidden = !state.question;
  // Drawn only when it changes, so that a screen reader says it once, and its buttons keep the focus.
  const asked = JSON.stringify([state.question, table.connectionProblem]);
  if (asked !== questionDrawn) fill(byId("question"), state.question && question(state.question));
  questionDrawn = asked;
  fill(byId("history"), moveList());
  if (!table.view.replacing) byId("history").scrollTop = byId("history").scrollHeight;
};
byId("menu").addEventListener("click", openMenu);
table.onChange();
follow();
