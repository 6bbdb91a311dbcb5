// Turns a game's moves into steps, each of which knows what comes before and after it.
//
// A step is a move and the position after it. Its `branches` are lines played in its place.

function linkGame(game) {
  const [order] = game.position.split(":");
  game.start = { ...game.notes?.[0], ply: 0, order, turn: order[0], squares: squaresIn(game.position) };
  game.playerOf = Object.fromEntries(game.players.map((player) => [player.suit, player]));
  game.steps = stepsOf(game, game.start, null);
  game.start.next = game.steps[0];
  game.line = [game.start, ...game.steps];
  game.mistakes = game.steps.filter((step) => MISTAKES.includes(step.mark));
  if (game.result !== "*") game.line.at(-1).turn = null;
  return game;
}

function stepsOf(line, before, branch) {
  const steps = [];
  for (const move of line.moves.split(" ").filter(Boolean)) {
    const previous = steps.at(-1) ?? before;
    const step = { branches: [], ...line.notes?.[steps.length + 1], ...after(previous, move), branch };
    if (steps.length) previous.next = step;
    steps.push(step);
    let variations = 0;
    for (const other of step.branches) {
      const number = other.isBetter ? 0 : ++variations;
      Object.assign(other, other.notes[0], {
        number,
        replaces: step,
        steps: stepsOf(other, previous, other),
      });
    }
  }
  if (line.isOver && steps.length) steps.at(-1).turn = null;
  return steps;
}

// A move names its card and where that goes, so it can be followed without the rules.
function after(previous, move) {
  const squares = new Map(previous.squares);
  const [card, target] = [move.slice(0, 2), move.slice(3)];
  const from = squares.get(card);
  const to = move[2] === "x" ? squares.get(target) : move[2] === "-" && target !== "off" ? target : undefined;
  squares.delete(card);
  squares.delete(target);
  if (to) squares.set(card, to);
  const [suit, seats] = [previous.order[0], previous.order.length];
  const order = previous.order.slice(1) + suit;
  const number = `${Math.floor(previous.ply / seats) + 1}${previous.ply % seats ? "..." : "."}`;
  return { previous, move, suit, from, to, squares, order, turn: order[0], number, ply: previous.ply + 1 };
}

// As `--ply` takes it: 7.2.9 is ply 9 in the second variation of ply 7. The engine's better line is number 0.
const placeOf = (step) =>
  step.branch ? `${placeOf(step.branch.replaces)}.${step.branch.number}.${step.ply}` : `${step.ply}`;

function stepAt(game, place) {
  const [ply, ...rest] = place.split(".").map((part) => (/^-?\d+$/.test(part) ? Number(part) : NaN));
  let step = game.line.at(Number.isNaN(ply) ? Infinity : ply);
  for (; step && rest.length; rest.splice(0, 2)) {
    const steps = step.branches?.find((branch) => branch.number === rest[0])?.steps ?? [];
    step = rest[1] < 0 ? steps.at(rest[1]) : steps[(rest[1] ?? step.ply) - step.ply];
  }
  return step;
}

// The step of the game itself from which a variation sets out.
function onMainLine(step) {
  while (step.branch) step = step.branch.replaces;
  return step;
}

const branchesOf = (step) => (step.branches ?? []).filter((branch) => branch.steps.length);

// The first line in place of this move or, failing that, the next in place of the same move as this one.
function nextBranch(step) {
  const others = step.branch?.steps[0] === step ? branchesOf(step.branch.replaces) : [];
  return branchesOf(step)[0] ?? others[others.indexOf(step.branch) + 1];
}

// The square of each card on the grid, read from a position's word.
function squaresIn(position) {
  const squares = new Map();
  position
    .split(":")[1]
    .split("/")
    .forEach((row, down) => {
      row.match(/../g).forEach((card, across) => {
        if (card !== "..") squares.set(card, "abcdef"[across] + (6 - down));
      });
    });
  return squares;
}

const cardsIn = (step) => new Map([...step.squares].map(([card, square]) => [square, card]));

function positionOf(step) {
  const cards = cardsIn(step);
  const rows = [..."654321"].map((row) =>
    [..."abcdef"].map((file) => cards.get(file + row) ?? "..").join(""),
  );
  return `${step.order}:${rows.join("/")}`;
}

// What became of each of a suit's cards, from the ace; how many are left; and their steps to an edge.
function raceOf(step, suit) {
  const deeds = new Map();
  for (let each = step; each.move; each = each.previous) {
    if (each.move.endsWith("off")) deeds.set(each.move.slice(0, 2), "off");
    else if (each.move[2] === "x") deeds.set(each.move.slice(3), "captured");
  }
  const cards = [..."A23456789"].map((rank) => rank + suit);
  const left = cards.filter((card) => step.squares.has(card));
  const fate = (card) =>
    card === left[0] ? "next" : left.includes(card) ? "waiting" : (deeds.get(card) ?? "gone");
  const fromEdge = (square) => {
    const [file, row] = ["abcdef".indexOf(square[0]), square[1] - 1];
    return Math.min(file, row, 5 - file, 5 - row);
  };
  const steps = left.reduce((sum, card) => sum + fromEdge(step.squares.get(card)), 0);
  return { fates: cards.map(fate), cards: left.length, steps };
}
