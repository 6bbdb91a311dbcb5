// Which game and step the viewer shows. The panels subscribe here, and call `go` to change the step.

import { html } from "./elements.js";

// `marked` are moves for blue arrows, each a { from, to }.
export const viewer = { game: null, step: null, marked: [] };
const listeners = [];

// `listener(game, step)` is called whenever a step is shown.
export const onStep = (listener) => listeners.push(listener);

export function go(step) {
  viewer.step = step;
  for (const listener of listeners) listener(viewer.game, step);
}

// Draws the board again at the same step, as when an aid has been switched on. viewer.js listens.
export const redrawBoard = () => dispatchEvent(new Event("redrawboard"));

export const buttonTo = (selector, step, ...label) => html(selector, { onclick: () => go(step) }, label);
