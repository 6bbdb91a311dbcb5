// The screen on which real cards are laid out: a new deal or, with DATA.game, a game's cards as they lie now.

import { Board } from "../web/board.js";
import { SUIT_NAMES, byId, cardInWords, cardLabel, fill, html, nameLabel, t } from "../web/elements.js";
import { RANKS, SQUARES, cardsIn, orderIn, positionOf } from "../web/rules.js";
import { DATA, api, recall, remember } from "./client.js";
import { choices, nameField, openSheet, playerCounts, select, startButton } from "./sheets.js";

// `names` are those of the next game's players, or of a club's table.
const { game, names = [] } = DATA;
const CARDS = Object.keys(SUIT_NAMES).flatMap((suit) => RANKS.map((rank) => rank + suit));
const EMPTY_GRID = positionOf("", new Map());
// Every grid so far, for Undo. A deal half laid out outlasts a reload.
const grids = game ? [positionOf("", cardsIn(game.position))] : recall("layout", [EMPTY_GRID]);
const players = Object.keys(SUIT_NAMES).map((suit, seat) => ({ suit, name: names[seat] ?? "" }));
let size = names.length || 2;

const cardsNow = () => cardsIn(grids.at(-1));
const cursorIn = (cards) => (game ? undefined : SQUARES.find((square) => !cards.has(square)));

const board = new Board(byId("board"), {
  onSelect: drawControls,
  onPick: (from, to) =>
    change((cards) => {
      const [one, other] = [cards.get(from), cards.get(to)];
      cards.set(from, other).set(to, one);
    }),
});

function change(edit) {
  const cards = cardsNow();
  edit(cards);
  grids.push(positionOf("", cards));
  draw();
}

// With no square selected, a card goes to the first empty one, so a deal takes one tap a card.
function place(card) {
  const square = board.selected ?? cursorIn(cardsNow());
  if (square && !grids.at(-1).includes(card)) change((cards) => cards.set(square, card));
}

function draw() {
  if (!game) remember("layout", grids.slice(-100));
  board.set({ position: grids.at(-1), picking: true, cursor: cursorIn(cardsNow()) });
  drawControls();
}

function advice(cards) {
  if (board.selected) return t("Tap another square to swap them, or a card below to put it here.");
  if (game) return t("Tap a card, and then the square where it lies now.");
  if (!cards.size && recall("last-layout")) return t("Tap the cards below, row by row from the top left. Undo brings back the last layout.");
  if (cards.size === CARDS.length) return t("Does it match your table? Tap two cards to swap them.");
  return t("Tap the cards below in the order in which they lie: row by row, from the top left.");
}

function drawControls() {
  const cards = cardsNow();
  CARDS.forEach((card, index) => byId("palette").children[index].setAttribute("aria-disabled", grids.at(-1).includes(card)));
  fill(byId("advice"), advice(cards));
  byId("undo").disabled = grids.length === 1 && (Boolean(game) || !recall("last-layout"));
  byId("remove").disabled = !cards.has(board.selected);
  byId("done").disabled = !game && cards.size < CARDS.length;
}

function askForPlayers() {
  const rows = html("div.stack");
  const tens = Object.fromEntries(players.map(({ suit }) => [suit, cardInWords(["10", suit])]));
  function playerRow(player, index) {
    const name = nameField(t("Player {number}", { number: index + 1 }), player.name, DATA.longestName);
    name.addEventListener("input", () => (player.name = name.value));
    // Whoever had that suit gets this player's, so no two ever have the same.
    const suit = select(t("Their ten"), tens, player.suit, ({ target }) => {
      players.find((other) => other.suit === target.value).suit = player.suit;
      player.suit = target.value;
      rows.querySelectorAll("select").forEach((each, seat) => (each.value = players[seat].suit));
    });
    return html("div.row", {}, name, suit);
  }
  function drawRows(chosenSize) {
    size = Number(chosenSize);
    fill(rows, players.slice(0, size).map(playerRow));
  }
  async function start() {
    const seated = players.slice(0, size);
    const reply = await api(`/api/games/lay-out${location.search}`, {
      order: seated.map(({ suit }) => suit).join(""),
      deal: grids.at(-1).slice(1),
      names: seated.map(({ name }) => name),
    });
    // The players or their tens may prove to be wrong, and then the cards need not be tapped again.
    remember("last-layout", grids.at(-1));
    remember("layout", null);
    return reply;
  }
  drawRows(size);
  openSheet(
    t("Who is playing?"),
    playerCounts(size, drawRows),
    html("p.faint", {}, t("In the order of play, each with the ten that they drew.")),
    rows,
    startButton(t("Start recording"), start),
  );
}

function askForTurn() {
  const order = orderIn(game.position);
  const labels = [...order].map((suit) => [suit, html("span", {}, nameLabel({ suit, name: game.names[suit] }))]);
  let seat = 0;
  const request = () => ({ seen: game.version, position: order.slice(seat) + order.slice(0, seat) + grids.at(-1) });
  openSheet(
    t("Whose turn is it?"),
    choices(t("Whose turn is it?"), Object.fromEntries(labels), order[0], (suit) => (seat = order.indexOf(suit))),
    html("p.faint", {}, t("The game goes on in a new record. The moves so far stay in the old one.")),
    startButton(t("Carry on"), () => api(`/api/games/carry-on${location.search}`, request())),
  );
}

fill(byId("title"), game ? t("Set the cards as they lie") : t("Lay out the cards"));
fill(
  byId("palette"),
  CARDS.map((card) =>
    html("button", { "data-card": card, onclick: () => place(card) }, cardLabel(card)),
  ),
);
if (game || names.length) byId("back").href = `/table${location.search}`;
byId("undo").addEventListener("click", () => {
  if (grids.length > 1) grids.pop();
  else grids.push(recall("last-layout"));
  draw();
});
byId("remove").addEventListener("click", () => change((cards) => cards.delete(board.selected)));
byId("done").addEventListener("click", game ? askForTurn : askForPlayers);
draw();
