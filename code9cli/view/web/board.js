// Lays the cards out for a step. The style sheet animates whatever has moved.

const CARDS = document.querySelectorAll("#board .card");
const PLACES = new Map(
  [...document.querySelectorAll("#board [data-square]")].map((place) => {
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) =>
      Number(place.getAttribute(name)),
    );
    return [place.dataset.square, { x, y, width, height }];
  }),
);
const EXIT_DISTANCE = 70;

function setUpBoard(game) {
  for (const card of CARDS) card.classList.toggle("idle", !game.playerOf[card.dataset.card[1]]);
}

function drawBoard(step) {
  const { squares } = step;
  const departed = departures(step);
  for (const card of CARDS) {
    const name = card.dataset.card;
    const place = PLACES.get(squares.get(name)) ?? departed.get(name);
    if (place) card.style.transform = `translate(${place.x}px, ${place.y}px)`;
    card.dataset.at = squares.get(name) ?? "";
    card.classList.toggle("taken", Boolean(place?.isTaken));
    card.classList.toggle("moved", Boolean(step.to) && step.move.startsWith(name));
    card.classList.toggle("named", Boolean(step.named?.includes(name)));
  }
  const from = PLACES.get(step.from);
  put(byId("vacated"), from && [from.x, from.y]);
  put(byId("played-arrow"), arrowOf(step));
  put(byId("better-arrow"), arrowOf(step.branches?.find((branch) => branch.isBetter)?.steps[0]));
  drawBadge(step);
  speakGrid(step);
}

// Where each card that has gone was last seen, so that stepping back brings it in from there.
function departures(step) {
  const places = new Map();
  for (; step.move; step = step.previous) {
    if (step.move[2] === "x") places.set(step.move.slice(3), { ...PLACES.get(step.to), isTaken: true });
    if (step.from && !step.to) {
      const { x, y } = PLACES.get(step.from);
      const angle = (arrowOf(step)[2] * Math.PI) / 180;
      const [right, down] = [Math.cos(angle), Math.sin(angle)].map((part) =>
        Math.round(part * EXIT_DISTANCE),
      );
      places.set(step.move.slice(0, 2), { x: x + right, y: y + down });
    }
  }
  return places;
}

// The middle of a move's arrow, on the border that it crossed, and its angle in degrees.
function arrowOf(step) {
  if (!step?.from) return null;
  const [{ x, y, width, height }, to] = [PLACES.get(step.from), PLACES.get(step.to)];
  const right = to ? Math.sign(to.x - x) : ({ a: -1, f: 1 }[step.from[0]] ?? 0);
  const down = to ? Math.sign(to.y - y) : right ? 0 : step.from[1] === "6" ? -1 : 1;
  const angle = (Math.atan2(down, right) * 180) / Math.PI;
  return [x + (width + right * (width - 5)) / 2, y + (height + down * (height - 5)) / 2, angle];
}

const cardInWords = ([rank, suit]) =>
  t("{rank} of {suit}", { rank: rank === "A" ? t("ace") : rank, suit: SUIT_NAMES[suit].toLowerCase() }).join(
    "",
  );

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
function speakGrid(step) {
  const cards = cardsIn(step);
  const words = (card) => (card ? cardInWords(card) : t("empty"));
  const files = [..."abcdef"];
  fill(
    byId("grid"),
    html("caption", {}, t("The grid")),
    html(
      "tr",
      {},
      [t("row"), ...files].map((file) => html("th", { scope: "col" }, file)),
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
