// The rules, on positions and moves in C9N's written form: "DC:AH2H5H3C9D3D/…" and "9Dx3C".
//
// Python decides every real game. These only show where a card can go, and let an exported page try moves.

import { cardInWords, t } from "./elements.js";

export const RANKS = [..."A23456789"];
export const FILES = [..."abcdef"];
export const ROWS = [..."654321"];
export const SQUARES = ROWS.flatMap((row) => FILES.map((file) => file + row));

// The suits in play, starting with the one to move.
export const orderIn = (position) => position.split(":")[0];

// A Map from each occupied square to its card.
export function cardsIn(position) {
  const cells = position.split(":")[1].replaceAll("/", "").match(/../g);
  return new Map(SQUARES.map((square, index) => [square, cells[index]]).filter(([, card]) => card !== ".."));
}

export function positionOf(order, cards) {
  const rows = ROWS.map((row) => FILES.map((file) => cards.get(file + row) ?? "..").join(""));
  return `${order}:${rows.join("/")}`;
}

// Where a move starts and ends: `to` is a square or "off". A pass has neither.
export function squaresOf(position, move) {
  if (move === "pass") return {};
  const squares = new Map([...cardsIn(position)].map(([square, card]) => [card, square]));
  const target = move.slice(3);
  return { from: squares.get(move.slice(0, 2)), to: move[2] === "x" ? squares.get(target) : target };
}

// The position after a legal move.
export function play(position, move) {
  const [order, cards, { from, to }] = [orderIn(position), cardsIn(position), squaresOf(position, move)];
  if (from) cards.set(to, cards.get(from)).delete(from);
  return positionOf(order.slice(1) + order[0], cards);
}

export const rankOf = (card) => RANKS.indexOf(card[0]);
export const isOnEdge = (square) => /[af16]/.test(square);
export const distance = (from, to) => Math.abs(from.charCodeAt(0) - to.charCodeAt(0)) + Math.abs(from[1] - to[1]);

// The rule that forbids moving the card on `from` to `to`, in words, or "" if none does.
function brokenRule(cards, from, to) {
  const [card, target] = [cards.get(from), cards.get(to)];
  if (to === "off") {
    const lowest = RANKS.map((rank) => rank + card[1]).find((each) => [...cards.values()].includes(each));
    if (card !== lowest)
      return t("Your lowest card leaves first: the {card}.", { card: cardInWords(lowest) });
    return isOnEdge(from) ? "" : t("A card can only leave from the edge.");
  }
  if (distance(from, to) !== 1) return t("Move one square up, down, left or right.");
  if (target?.[1] === card[1]) return t("You can't capture your own card.");
  return target && rankOf(target) >= rankOf(card) ? t("You can only capture a lower card.") : "";
}

// Why a try is illegal, in a few words, or "" if it is legal. `to` may be missing if the card is a rival's.
export function whyIllegal(position, from, to) {
  const cards = cardsIn(position);
  return cards.get(from)?.[1] === position[0] ? brokenRule(cards, from, to) : t("That is not your card.");
}

function movesOfSuit(cards, suit) {
  return [...cards]
    .filter(([, card]) => card[1] === suit)
    .flatMap(([from, card]) =>
      [...SQUARES.filter((to) => distance(from, to) === 1), "off"]
        .filter((to) => !brokenRule(cards, from, to))
        .map((to) => (cards.has(to) ? `${card}x${cards.get(to)}` : `${card}-${to}`)),
    );
}

// The suit whose 9 has left, if any.
export const winnerOf = (position) => [...orderIn(position)].find((suit) => !position.includes(`9${suit}`));

// Empty once the game is won or nobody can move.
export function legalMoves(position) {
  if (winnerOf(position)) return [];
  const [order, cards] = [orderIn(position), cardsIn(position)];
  const moves = movesOfSuit(cards, order[0]);
  if (moves.length) return moves;
  return [...order].some((suit) => movesOfSuit(cards, suit).length) ? ["pass"] : [];
}
