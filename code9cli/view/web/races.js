// A row for each player's race: which cards have left, which leaves next, and how far the rest have to go.

import { SUIT_NAMES, formatNumber, html, nameLabel, t } from "./elements.js";
import { FILES, RANKS, cardsIn } from "./rules.js";

const FATES = {
  off: t("taken off"),
  captured: t("captured"),
  gone: t("gone"),
  next: t("next to leave"),
  waiting: t("on the grid"),
};
const SIGNED = { signDisplay: "exceptZero", minimumFractionDigits: 1, maximumFractionDigits: 1 };

function stepsToEdge([file, row]) {
  const [across, up] = [FILES.indexOf(file), row - 1];
  return Math.min(across, up, 5 - across, 5 - up);
}

function chips(suit, left, moves) {
  const fateOf = (card) => {
    if (left.includes(card)) return card === left[0] ? "next" : "waiting";
    if (moves.includes(`${card}-off`)) return "off";
    return moves.some((move) => move.endsWith(card)) ? "captured" : "gone";
  };
  const fates = RANKS.map((rank) => [rank, fateOf(rank + suit)]);
  return html(
    "p.chips",
    { role: "img", "aria-label": fates.map(([rank, fate]) => `${rank} ${FATES[fate]}`).join(", ") },
    fates.map(([rank, fate]) => html(`span.chip.${fate}`, { title: `${rank}: ${FATES[fate]}` }, rank)),
  );
}

// `players` are { suit, name }, and `moves` all those made so far. `turn` and `winner` are suits, and
// `chances` and `leads` are by suit; these four may be missing.
export function raceRows(players, { position, moves, turn, winner, chances, leads }) {
  const squares = new Map([...cardsIn(position)].map(([square, card]) => [card, square]));
  return players.map((player) => {
    const { suit } = player;
    const left = RANKS.map((rank) => rank + suit).filter((card) => squares.has(card));
    const steps = left.reduce((sum, card) => sum + stepsToEdge(squares.get(card)), 0);
    const state = suit === winner ? t("Winner") : suit === turn && t("to move");
    const distance = [
      left.length === 1 ? t("1 card") : t("{number} cards", { number: left.length }),
      ", ",
      steps === 1 ? t("1 step") : t("{number} steps", { number: steps }),
    ];
    const lead = leads && html("small", { title: t("Lead, in turns") }, formatNumber(leads[suit], SIGNED));
    const spoken = html("span.spoken", {}, `, ${SUIT_NAMES[suit]}`, state && `, ${state}`);
    return html(
      `div.race.${suit}.${state ? "active" : ""}`,
      {},
      html("p.who", {}, nameLabel(player), spoken),
      html(
        "p.left",
        { title: t("Cards left, and their steps to an edge") },
        suit === winner ? state : distance,
      ),
      chips(suit, left, moves),
      html("p.chance", {}, chances && `${chances[suit]}%`, lead),
    );
  });
}
