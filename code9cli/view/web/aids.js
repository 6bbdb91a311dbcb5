// The analysis board's switches, and its list of ways out. The server's review adds the engine's best moves.

import { COMMANDS, buttonFor } from "./actions.js";
import { byId, cardLabel, fill, html, t } from "./elements.js";
import { onStep, redrawBoard, viewer } from "./navigation.js";
import { wayOut, waysOut } from "./ways.js";

// The one card whose way is drawn, if the reader has picked it from the list.
let pickedCard = null;

export const isSwitchedOn = (action) => buttonFor(action)?.getAttribute("aria-pressed") === "true";

// Makes the button for `action` a switch. `onChange` is called after each press.
export function addSwitch(action, onChange) {
  COMMANDS[action] = () => {
    buttonFor(action).setAttribute("aria-pressed", !isSwitchedOn(action));
    onChange();
    redrawBoard();
  };
}

// The ways for the board to draw: all if they are switched on, and otherwise that of the card which matters.
export function waysToDraw(position, keyCard, exit) {
  if (!isSwitchedOn("waysOut")) return [keyCard && wayOut(position, keyCard, exit)].filter(Boolean);
  const picked = pickedCard && wayOut(position, pickedCard);
  return picked ? [picked] : waysOut(position);
}

function wayInWords({ path, walls }) {
  if (!path.length) return [t("shut in by"), walls.map((wall) => [" ", html("span.written", {}, cardLabel(wall))])];
  const steps = path.length === 1 ? t("1 step") : t("{number} steps", { number: path.length });
  return `${steps}: ${path.join(" ")}`;
}

function listWays() {
  const ways = isSwitchedOn("waysOut") ? waysOut(viewer.step.position) : null;
  const row = (way) => {
    const onclick = () => {
      pickedCard = pickedCard === way.card ? null : way.card;
      rows.forEach((each, index) => each.setAttribute("aria-pressed", ways[index].card === pickedCard));
      redrawBoard();
    };
    const label = [html("span.written", {}, cardLabel(way.card)), " ", html("span", {}, wayInWords(way))];
    return html("button.row", { onclick, "aria-pressed": way.card === pickedCard }, label);
  };
  const rows = ways?.map(row);
  fill(byId("ways"), rows, ways?.length === 0 && html("p.faint", {}, t("Every card is on the edge.")));
}

addSwitch("waysOut", () => {
  pickedCard = null;
  listWays();
});
onStep(listWays);
