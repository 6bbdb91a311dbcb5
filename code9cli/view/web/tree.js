// Turns a game's moves into a tree of steps.
//
// A step is a move, its note and the position after it, linked to `previous` and `next`. Its `branches` are
// lines played in its place: variations, and the review's better line. A mistake may also have a `refutation`,
// a branch that follows its move.

import { MISTAKES } from "./elements.js";
import { legalMoves, orderIn, play, squaresOf } from "./rules.js";

// Adds the steps to a game as game_data.py gives it.
export function linkGame(game) {
  game.start = { branches: [], ...game.notes?.[0], ply: 0, round: 0, position: game.position };
  game.playerOf = Object.fromEntries(game.players.map((player) => [player.suit, player]));
  game.steps = stepsOf(game, game.start, null);
  game.start.next = game.steps[0];
  game.line = [game.start, ...game.steps];
  game.end = game.line.at(-1);
  game.mistakes = game.steps.filter((step) => MISTAKES.includes(step.mark));
  return game;
}

function stepsOf(line, before, branch) {
  const steps = [];
  for (const move of line.moves.split(" ").filter(Boolean)) {
    const previous = steps.at(-1) ?? before;
    const step = { ...stepAfter(previous, move), branch };
    if (steps.length) previous.next = step;
    steps.push(step);
    addNote(step, line.notes?.[steps.length]);
  }
  return steps;
}

// `note` is from `move_data` in game_data.py.
export function addNote(step, note) {
  let variations = 0;
  for (const branch of Object.assign(step, note).branches) {
    Object.assign(branch, branch.notes[0], { number: branch.isBetter ? 0 : ++variations, replaces: step });
    branch.steps = stepsOf(branch, step.previous, branch);
  }
  if (note?.refutation) {
    Object.assign(step.refutation, { isRefutation: true, number: "r", replaces: step });
    step.refutation.steps = stepsOf(step.refutation, step, step.refutation);
  }
}

function stepAfter(previous, move) {
  const { position, ply } = previous;
  const seats = orderIn(position).length;
  const round = Math.floor(ply / seats) + 1;
  return {
    previous,
    move,
    ...squaresOf(position, move),
    suit: position[0],
    position: play(position, move),
    ply: ply + 1,
    round,
    number: `${round}${ply % seats ? "..." : "."}`,
    branches: [],
  };
}

// The step that a move made on the board leads to: one of the record's, or else one of a trial line.
// A trial line is not part of the record, so nothing links to it from there.
export function stepWith(step, move) {
  const recorded = step.next ? [step.next, ...branchesOf(step.next).map(({ steps }) => steps[0])] : [];
  const known = [...recorded, step.refutation?.steps[0]].find((each) => each?.move === move);
  if (known) return known;
  const branch = step.branch?.isTrial
    ? step.branch
    : { isTrial: true, replaces: step.next ?? step, steps: [] };
  const tried = { ...stepAfter(step, move), branch };
  if (branch === step.branch) step.next = tried;
  branch.steps = [...branch.steps.filter((each) => each.ply < tried.ply), tried];
  return tried;
}

// As `--ply` takes it: 7.2.9 is ply 9 in the second variation of ply 7. The better line is number 0,
// and the refutation is "r".
// A trial line has no place, and gives the one that it began from.
export function placeOf({ branch, ply }) {
  if (branch?.isTrial) return placeOf(branch.steps[0].previous);
  if (branch?.replaces.branch?.isTrial) return placeOf(branch.replaces);
  return branch ? `${placeOf(branch.replaces)}.${branch.number}.${ply}` : `${ply}`;
}

export function stepAt(game, place) {
  const [ply, ...rest] = place.split(".").map((part) => (/^-?\d+$/.test(part) ? Number(part) : part));
  let step = game.line.at(typeof ply === "number" ? ply : Infinity);
  for (; step && rest.length; rest.splice(0, 2)) {
    const steps = [...step.branches, step.refutation].find((branch) => branch?.number === rest[0])?.steps ?? [];
    step = rest[1] < 0 ? steps.at(rest[1]) : steps[rest.length > 1 ? rest[1] - steps[0]?.ply : 0];
  }
  return step;
}

// The step of the main line that a branch replaces, however deep the branch is.
export function onMainLine(step) {
  while (step.branch) step = step.branch.replaces;
  return step;
}

// In a better line or a refutation, the mistake that it is about. Otherwise the step itself.
export const mistakeBehind = (step) =>
  step.branch?.isBetter || step.branch?.isRefutation ? step.branch.replaces : step;

// The reply that the reason speaks of, if it comes at once or in the same round.
export function tellingReply(step) {
  const reply = step.refutation?.steps[step.refutation.shownReplies - 1];
  return reply && reply.ply - step.ply < orderIn(step.position).length ? reply : null;
}

export const branchesOf = (step) => step.branches.filter((branch) => branch.steps.length);

// The first branch in place of this move or, at the start of a branch, its next sibling.
export function nextBranch(step) {
  const isFirst = step.branch?.steps[0] === step && !step.branch.isTrial;
  const siblings = isFirst ? branchesOf(step.branch.replaces) : [];
  return branchesOf(step)[0] ?? siblings[siblings.indexOf(step.branch) + 1];
}

// All the moves from the start to a step.
export function movesTo(step) {
  const moves = [];
  for (; step.move; step = step.previous) moves.push(step.move);
  return moves.reverse();
}

// The suit to move, or null if the game has ended here.
export function turnAt(game, step) {
  const hasEnded = (step === game.end && game.result !== "*") || !legalMoves(step.position).length;
  return hasEnded ? null : step.position[0];
}
