// Links a game's steps, so that each knows what comes before and after it.
//
// A step is a move and the position after it. Its `branches` are lines played in its place.

function linkGame(game) {
  game.start.ply = 0;
  game.line = [game.start, ...game.steps];
  game.start.next = game.steps[0];
  game.playerOf = Object.fromEntries(game.players.map((player) => [player.suit, player]));
  game.mistakes = game.steps.filter((step) => MISTAKES.includes(step.mark));
  linkLine(game.steps, game.start, null);
  return game;
}

function linkLine(steps, before, branch) {
  steps.forEach((step, index) => {
    step.previous = steps[index - 1] ?? before;
    step.next = steps[index + 1];
    step.ply = step.previous.ply + 1;
    step.branch = branch;
    step.branches ??= [];
    for (const other of step.branches) {
      other.replaces = step;
      linkLine(other.steps, step.previous, other);
    }
  });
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
