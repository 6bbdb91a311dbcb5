// Buttons, and the dialogs that every screen opens over itself.

import { fill, html, t } from "../web/elements.js";
import { DATA, api, problemView } from "./client.js";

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

// A dialog with one field. It stays open, and shows the cause, if `send(name)` is rejected.
export function askName(title, value, label, send) {
  const [field, problem] = [nameField(t("Name"), value, DATA.longestName), html("div.stack", { role: "alert" })];
  const onsubmit = (event) => {
    event.preventDefault();
    send(field.value).then(closeSheet, (error) => fill(problem, problemView(error)));
  };
  openSheet(title, html("form.row", { onsubmit }, field, html("button.button.primary", {}, label)), problem);
}

// A button that goes to the page whose `url` the promise of `send()` gives. A refusal is shown above it.
export function startButton(label, send) {
  const problem = html("div.stack", { role: "alert" });
  const start = button(label, go, "primary.large");
  async function go() {
    start.disabled = true;
    try {
      location.assign((await send()).url);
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
    const [networks, code] = [await api(`/api/invitation${query}`), html("div.stack")];
    const draw = ({ link: address, picture }) =>
      fill(code, html("img.qr", { src: picture, alt: t("QR code") }), html("p.link", {}, address));
    const choose = ({ target }) => draw(networks[target.value]);
    const others = select(t("Network"), { ...networks.map(({ address }) => address) }, 0, choose);
    return [draw(networks[0]), networks.length > 1 && html("label.row", {}, t("If it doesn't open, try another:"), others)];
  } catch (error) {
    return problemView(error);
  }
}
