// What the viewer's buttons and keys do.

import { byId } from "./elements.js";
import { go, onStep, viewer } from "./navigation.js";
import { mistakeBehind, nextBranch, onMainLine } from "./tree.js";

const AUTOPLAY_MS = { move: 1100, note: 3200 };
let autoplayTimer = null;

const mainPly = () => onMainLine(viewer.step).ply;

// The step that each action leads to, if any.
const TARGETS = {
  first: () => viewer.game.start,
  back: () => viewer.step.previous,
  forward: () => viewer.step.next,
  last: () => viewer.step.branch?.steps.at(-1) ?? viewer.game.end,
  into: () => nextBranch(viewer.step.branch?.isRefutation ? viewer.step.branch.replaces : viewer.step)?.steps[0],
  refutation: () => mistakeBehind(viewer.step).refutation?.steps[0],
  out: () => viewer.step.branch?.replaces,
  nextMistake: () => viewer.game.mistakes.find((step) => step.ply > mainPly()) ?? viewer.game.mistakes[0],
  previousMistake: () => viewer.game.mistakes.findLast((step) => step.ply < mainPly()),
};

// The other actions. A page may add its own.
export const COMMANDS = {
  play: () => (autoplayTimer ? stopAutoplay() : autoplay()),
  help: () => {
    stopAutoplay();
    byId("help").showModal();
  },
};

export const buttonFor = (action) => document.querySelector(`[data-action="${action}"]`);

// Returns whether there was anything to do.
export function act(action) {
  const target = TARGETS[action]?.();
  if (target) go(target);
  else COMMANDS[action]?.();
  return Boolean(target) || action in COMMANDS;
}

export function stopAutoplay() {
  clearTimeout(autoplayTimer);
  autoplayTimer = null;
  buttonFor("play").setAttribute("aria-pressed", false);
}

// From the end of a line it starts that line again, and it waits longer where there is something to read.
function autoplay() {
  const { next, branch } = viewer.step;
  const step = next ?? (branch?.steps.length > 1 ? branch.steps[0] : viewer.game.start);
  go(step);
  if (!step.next) return;
  autoplayTimer = setTimeout(autoplay, step.comment || step.why ? AUTOPLAY_MS.note : AUTOPLAY_MS.move);
  buttonFor("play").setAttribute("aria-pressed", true);
}

onStep((game, step) => {
  stopAutoplay();
  buttonFor("nextMistake").hidden = !game.mistakes.length;
  for (const [action, target] of Object.entries(TARGETS)) {
    buttonFor(action)?.setAttribute("aria-disabled", !target() || target() === step);
  }
});
