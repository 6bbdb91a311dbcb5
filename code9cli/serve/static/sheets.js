// Buttons, and the dialogs that every screen opens over itself.

import { fill, html, t } from "../web/elements.js";
import { api, problemView } from "./client.js";

// `kinds` are classes, as in "primary.large".
export const button = (label, onclick, kinds = "") => html(`button.button.${kinds}`, { type: "button", onclick }, label);
export const link = (label, href, kinds = "") => html(`a.button.${kinds}`, { href }, label);

export function select(label, options, chosen, onchange = () => {}) {
  const items = Object.entries(options).map(([value, text]) => html("option", { value }, text));
  return Object.assign(html("select.grow", { "aria-label": label, onchange }, items), { value: chosen });
}

export function nameField(label, value, longest) {
  const attributes = { "aria-label": label, placeholder: label, maxlength: longest, autocomplete: "off" };
  return Object.assign(html("input.grow", attributes), { value });
}

// Radio buttons, drawn as a row of large buttons.
export function choices(label, options, chosen, onChoice) {
  const items = Object.entries(options).map(([value, text]) => {
    const radio = html("input", { type: "radio", name: label, value, onchange: () => onChoice(value) });
    radio.checked = value === String(chosen);
    return html("label", {}, radio, html("span.button", {}, text));
  });
  return html("fieldset.choices", { "aria-label": label }, items);
}

export function playerCounts(chosen, onChoice) {
  const options = [2, 3, 4].map((number) => [number, t("{number} players", { number })]);
  return choices(t("Players"), Object.fromEntries(options), chosen, onChoice);
}

export const closeSheet = () => document.querySelector("dialog.sheet[open]")?.close();

// One is open at a time. A tap outside it, or Escape, closes it.
export function openSheet(title, ...children) {
  closeSheet();
  const heading = html("div.row", {}, html("h2.grow", {}, title), button(t("Close"), closeSheet));
  const sheet = html("dialog.sheet", { "aria-label": title }, html("div.stack", {}, heading, children));
  sheet.addEventListener("click", ({ target }) => target === sheet && sheet.close());
  sheet.addEventListener("close", () => sheet.remove());
  document.body.append(sheet);
  sheet.showModal();
}

export function askFirst(title, question, yes, onYes) {
  const agree = () => {
    closeSheet();
    onYes();
  };
  openSheet(title, html("p", {}, question), button(yes, agree, "primary"));
}

// A button that posts `body()` and goes to the game that the server makes. A refusal is shown above it.
export function startButton(label, url, body) {
  const problem = html("div.stack", { role: "alert" });
  const start = button(label, send, "primary.large");
  async function send() {
    start.disabled = true;
    try {
      location.assign((await api(url, body())).url);
    } catch (error) {
      fill(problem, problemView(error));
      start.disabled = false;
    }
  }
  // The browser's Back may show this very page again.
  addEventListener("pageshow", () => (start.disabled = false));
  return [problem, start];
}

// The QR code by which a phone joins. `query` may name a game.
export async function invitation(query = "") {
  try {
    const { link: address, picture } = await api(`/api/invitation${query}`);
    return [html("img.qr", { src: picture, alt: t("QR code") }), html("p.link", {}, address)];
  } catch (error) {
    return problemView(error);
  }
}
