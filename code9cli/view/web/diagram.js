// A position as a plain table, for paper.

import { cardLabel, html } from "./elements.js";
import { FILES, ROWS, cardsIn, orderIn } from "./rules.js";

// `marked` is a square to outline. A card that belongs to nobody is shaded, as on the board.
export function diagram(position, marked) {
  const cards = cardsIn(position);
  const cell = (square) => {
    const card = cards.get(square);
    const isIdle = card && !orderIn(position).includes(card[1]);
    return html(`td.${square === marked ? "moved" : ""}.${isIdle ? "idle" : ""}`, {}, card && cardLabel(card));
  };
  const rows = ROWS.map((row) => html("tr", {}, html("th", {}, row), ...FILES.map((file) => cell(file + row))));
  const foot = html("tr", {}, html("th"), ...FILES.map((file) => html("th", {}, file)));
  return html("table.diagram", {}, rows, foot);
}
