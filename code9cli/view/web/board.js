// Lays the cards out for a step. The style sheet animates whatever has moved.

const CARDS = document.querySelectorAll("#board .card");
const PLACES = new Map(
  [...document.querySelectorAll("#board [data-square]")].map((place) => {
    const [x, y, width] = ["x", "y", "width"].map((name) => Number(place.getAttribute(name)));
    return [place.dataset.square, { x, y, width }];
  }),
);
const SUIT_WORDS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
const EXIT_DISTANCE = 70;

function setUpBoard(game) {
  for (const card of CARDS) card.classList.toggle("idle", !game.playerOf[card.dataset.card[1]]);
}

function drawBoard(step) {
  const squares = squaresIn(step.position);
  const departed = departures(step);
  for (const card of CARDS) {
    const name = card.dataset.card;
    const place = PLACES.get(squares.get(name)) ?? departed.get(name);
    if (place) card.style.transform = `translate(${place.x}px, ${place.y}px)`;
    card.dataset.at = squares.get(name) ?? "";
    card.classList.toggle("taken", Boolean(place?.isTaken));
    card.classList.toggle("moved", Boolean(step.to) && step.move.startsWith(name));
  }
  const from = PLACES.get(step.from);
  put(byId("vacated"), from && [from.x, from.y]);
  put(byId("played-arrow"), step.arrow);
  put(byId("better-arrow"), step.branches?.find((branch) => branch.isBetter)?.steps[0].arrow);
  drawBadge(step);
  speakGrid(squares);
}

// Where each card that has gone was last seen, so that stepping back brings it in from there.
function departures(step) {
  const places = new Map();
  for (; step.move; step = step.previous) {
    if (step.move[2] === "x") places.set(step.move.slice(3), { ...PLACES.get(step.to), isTaken: true });
    if (step.from && !step.to) {
      const { x, y } = PLACES.get(step.from);
      const angle = (step.arrow[2] * Math.PI) / 180;
      const [right, down] = [Math.cos(angle), Math.sin(angle)].map((part) =>
        Math.round(part * EXIT_DISTANCE),
      );
      places.set(step.move.slice(0, 2), { x: x + right, y: y + down });
    }
  }
  return places;
}

function put(shape, place) {
  shape.setAttribute("visibility", place ? "visible" : "hidden");
  if (place) shape.setAttribute("transform", `translate(${place[0]} ${place[1]}) rotate(${place[2] ?? 0})`);
}

function drawBadge(step) {
  const place = step.mark && PLACES.get(step.to ?? step.from);
  put(byId("badge"), place && [place.x + place.width - 3, place.y + 3]);
  byId("badge").setAttribute("class", MARKS[step.mark] ?? "");
  byId("badge").lastChild.textContent = step.mark ?? "";
}

// The same position as a table, for screen readers.
function speakGrid(squares) {
  const cards = new Map([...squares].map(([card, square]) => [square, card]));
  const words = (card) => (card ? `${card[0] === "A" ? "ace" : card[0]} of ${SUIT_WORDS[card[1]]}` : "empty");
  const files = [..."abcdef"];
  fill(
    byId("grid"),
    html("caption", {}, "The grid"),
    html(
      "tr",
      {},
      ["row", ...files].map((file) => html("th", { scope: "col" }, file)),
    ),
    [..."654321"].map((row) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, row),
        files.map((file) => html("td", {}, words(cards.get(file + row)))),
      ),
    ),
  );
}
