// Each inner card's way out, or else the cards that shut it in. It needs no engine, so exported pages have it.
//
// This is view/ways.py again, for the positions that a reader makes by trying moves.

import { RANKS, SQUARES, cardsIn, distance, isOnEdge, orderIn, rankOf } from "./rules.js";

const neighboursOf = (square) => SQUARES.filter((other) => distance(square, other) === 1);

// { card, square, path, room, walls }, or null for a card that is on the edge or gone. `path` is a shortest way,
// and if `exit` is given no other will do. A card that is shut in has none, but a `room` of the squares that it
// can reach, and `walls` round that.
export function wayOut(position, card, exit) {
  const cards = cardsIn(position);
  const square = SQUARES.find((each) => cards.get(each) === card);
  if (!square || isOnEdge(square)) return null;
  const isOpen = (each) => !cards.has(each) || rankOf(cards.get(each)) < rankOf(card);
  const cardsOn = (path) => path.filter((each) => cards.has(each)).length;
  const [room, walls, found] = [new Set([square]), new Set(), []];
  // Breadth-first. Of equally short ways, it takes the one with the fewest cards on it.
  for (let paths = [[square]]; paths.length; ) {
    const longer = paths.flatMap((path) => neighboursOf(path.at(-1)).map((next) => [...path, next]));
    paths = [];
    for (const path of longer.sort((one, other) => cardsOn(one) - cardsOn(other))) {
      const end = path.at(-1);
      if (room.has(end)) continue;
      if (isOpen(end)) {
        room.add(end);
        (isOnEdge(end) ? found : paths).push(path);
      } else walls.add(cards.get(end));
    }
  }
  const path = found.find((each) => !exit || each.at(-1) === exit);
  if (found.length) return path ? { card, square, path: path.slice(1), room: [], walls: [] } : null;
  return { card, square, path: [], room: [...room], walls: [...walls] };
}

// For the players' cards: those of the player to move first, and each player's lowest first.
export const waysOut = (position) =>
  [...orderIn(position)].flatMap((suit) => RANKS.map((rank) => wayOut(position, rank + suit))).filter(Boolean);
