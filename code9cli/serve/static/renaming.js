// The host's dialogs for renaming someone, on the Club screen and under Learn.

import { html, t } from "../web/elements.js";
import { DATA, problemView } from "./client.js";
import { button, closeSheet, nameField, openSheet } from "./sheets.js";

// Shows a refusal in the open dialog, which stays.
export function showInSheet(error) {
  const sheet = document.querySelector("dialog.sheet[open] > .stack");
  sheet?.querySelector(".refusal")?.remove();
  sheet?.append(html("div.stack.refusal", { role: "alert" }, problemView(error)));
}

// Asks for the new name, and then whatever the server wants to know. `send(body)` is rejected with a question.
export function askToRename(name, send) {
  const [title, field] = [t("Rename {name}", { name }), nameField(t("Name"), name, DATA.longestName)];
  function attempt(body) {
    const answer = (label, more, kinds) => button(label, () => attempt({ ...body, ...more }), kinds);
    send(body).then(closeSheet, (error) => {
      const question = html("p", {}, error.message);
      if (error.isQuestion) openSheet(title, question, answer(t("Yes, join them"), { is_sure: true }, "primary"));
      else if (!error.isPlayer) showInSheet(error);
      else {
        const everywhere = answer(t("Yes, rename there too"), { in_games: true }, "primary");
        openSheet(title, question, everywhere, answer(t("No, only this learner"), { in_games: false }));
      }
    });
  }
  function onsubmit(event) {
    event.preventDefault();
    attempt({ name, new_name: field.value });
  }
  const hint = html("p.faint", {}, t("To join two spellings of one person, type the one to keep."));
  openSheet(title, html("form.row", { onsubmit }, field, html("button.button.primary", {}, t("Rename"))), hint);
}
