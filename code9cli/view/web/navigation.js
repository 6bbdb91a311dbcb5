// Which game and step the viewer shows. The panels subscribe here, and call `go` to change the step.

import { html } from "./elements.js";

export const viewer = { game: null, step: null };
const listeners = [];

// `listener(game, step)` is called whenever a step is shown.
export const onStep = (listener) => listeners.push(listener);

export function go(step) {
  viewer.step = step;
  for (const listener of listeners) listener(viewer.game, step);
}

export const buttonTo = (selector, step, ...label) => html(selector, { onclick: () => go(step) }, label);
