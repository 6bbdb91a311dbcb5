// The New game screen: who sits in each seat. The browser remembers the last choice.

import { byId, fill, html, t } from "../web/elements.js";
import { DATA, api, recall, remember } from "./client.js";
import { choices, nameField, playerCounts, select, startButton } from "./sheets.js";

const KINDS = { here: t("A person"), ...(DATA.hasGuests && { away: t("Another phone") }), computer: t("Computer") };
const firstSeats = ["here", "computer", "computer", "computer"].map((kind) => ({ kind, name: "", level: DATA.defaultLevel }));
const seats = recall("seats", firstSeats);
let size = recall("size", 2);

function seatDetails(seat) {
  if (seat.kind === "away") return html("p.faint", {}, t("They join by scanning a QR code."));
  if (seat.kind === "computer")
    return select(t("Level"), DATA.levels, seat.level, ({ target }) => (seat.level = Number(target.value)));
  const field = nameField(t("Name"), seat.name, DATA.longestName);
  field.addEventListener("input", () => (seat.name = field.value));
  return field;
}

function seatPanel(seat, index) {
  if (!KINDS[seat.kind]) seat.kind = "here";
  const label = t("Player {number}", { number: index + 1 });
  const details = html("div.row", {}, seatDetails(seat));
  const kinds = choices(label, KINDS, seat.kind, (kind) => fill(details, seatDetails(Object.assign(seat, { kind }))));
  return html("section.panel.stack", {}, html("h2", {}, label), kinds, details);
}

function drawSeats(chosenSize) {
  size = Number(chosenSize);
  fill(byId("seats"), seats.slice(0, size).map(seatPanel));
}

function request() {
  remember("seats", seats);
  remember("size", size);
  // Whoever takes a free seat gives their own name.
  const chosen = seats.slice(0, size).map((seat) => (seat.kind === "away" ? { kind: "away" } : seat));
  return { seats: chosen, fair: byId("fair").checked };
}

// The table then opens with the QR code showing.
async function deal() {
  const body = request();
  const { url } = await api("/api/games/deal", body);
  return { url: body.seats.some(({ kind }) => kind === "away") ? `${url}#invite` : url };
}

fill(byId("size"), playerCounts(size, drawSeats));
fill(byId("start"), startButton(t("Deal the cards"), deal));
drawSeats(size);
