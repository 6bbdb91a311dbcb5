// Draws ways out on the board: a line to the edge, or a fence round the squares that a card is shut in on.

import { svg } from "./elements.js";
import { FILES, ROWS } from "./rules.js";

// Lines of different suits run side by side, and their fences one inside another.
const SHIFTS = { S: -9, H: -3, D: 3, C: 9 };
const INSETS = { S: -2, H: 1, D: 4, C: 7 };
const SIDES = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];
const HALF_GAP = 3.5;
const PAST_THE_EDGE = 12;

const squareBeside = (square, [right, down]) =>
  `${FILES[FILES.indexOf(square[0]) + right]}${ROWS[ROWS.indexOf(square[1]) + down]}`;

// `way` is from ways.js, and `places` maps each square to its rectangle.
export function wayShape(way, places) {
  const outline = way.path.length ? lineOut(way, places) : fence(way, places);
  const { x, y, height } = places.get(way.square);
  const badge = svg(
    "g",
    { transform: `translate(${x + 14} ${y + height - 16})` },
    svg("circle", { r: 11 }),
    svg("text", { y: 5 }, way.path.length ? `${way.path.length}` : "×"),
  );
  const strokes = ["casing", "stroke"].map((name) => svg("path", { class: name, d: outline }));
  return svg("g", { class: `way ${way.card[1]}`, "data-way": way.card }, strokes, badge);
}

function lineOut({ card, square, path }, places) {
  const shift = SHIFTS[card[1]];
  const points = [square, ...path].map((each) => {
    const { x, y, width, height } = places.get(each);
    return [x + width / 2 + shift, y + height / 2 + shift];
  });
  const [[fromX, fromY], [toX, toY]] = points.slice(-2);
  const [right, down] = [Math.sign(toX - fromX), Math.sign(toY - fromY)];
  const [tipX, tipY] = [toX + right * PAST_THE_EDGE, toY + down * PAST_THE_EDGE];
  const barb = (side) => `M${tipX} ${tipY}l${-9 * right + side * 8 * down} ${-9 * down + side * 8 * right}`;
  return `M${points.join("L")}L${tipX} ${tipY}${barb(1)}${barb(-1)}`;
}

function fence({ card, room }, places) {
  const sideOf = (square, [right, down]) => {
    const { x, y, width, height } = places.get(square);
    const [across, along] = [width / 2 + HALF_GAP, height / 2 + HALF_GAP];
    const inset = INSETS[card[1]];
    const [middleX, middleY] = [x + width / 2 + right * (across - inset), y + height / 2 + down * (along - inset)];
    return right ? `M${middleX} ${middleY - along + 4}v${2 * along - 8}` : `M${middleX - across + 4} ${middleY}h${2 * across - 8}`;
  };
  const outerSides = (square) => SIDES.filter((side) => !room.includes(squareBeside(square, side)));
  return room.flatMap((square) => outerSides(square).map((side) => sideOf(square, side))).join("");
}
