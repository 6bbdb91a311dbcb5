// Each person's key moments, as cards with a grid, the move, the better one and the reason.

import { Board } from "../web/board.js";
import { MARKS, byId, fill, html, nameLabel, t, withCards } from "../web/elements.js";
import { markInWords } from "../web/panels.js";
import { squaresOf } from "../web/rules.js";
import { DATA } from "./client.js";

function momentCard(moment, openViewer) {
  const { ply, position, move, mark, better, words } = moment;
  const grid = html("div", { inert: "" });
  new Board(grid).set({
    position,
    last: squaresOf(position, move),
    hint: better && squaresOf(position, better),
    mark,
    named: moment.named,
    still: true,
  });
  const heading = html(
    "h2",
    {},
    t("Round {number}", { number: moment.round }),
    mark && [": ", markInWords(mark)],
  );
  const buttons = html(
    "div.buttons",
    {},
    html("button", { onclick: () => openViewer(ply - 1) }, t("Try a move")),
    html("button", { onclick: () => openViewer(ply) }, t("See it in the game")),
  );
  const account = html(
    "div.account",
    {},
    html("p.played", {}, html("strong", {}, t("Played:")), " ", words.move),
    better && html("p.better", {}, html("strong", {}, t("Better:")), " ", words.better),
    html("p", {}, html("bdi", {}, withCards(words.reason)), " ", html("span.faint", {}, words.effect)),
    words.following && html("p.faint", {}, words.following),
    buttons,
  );
  return html(`article.moment.panel.${MARKS[mark] ?? ""}`, {}, heading, grid, account);
}

// `people` is from `moments_data`. `openViewer(ply)` shows a position in the viewer.
export function showMoments(people, players, openViewer) {
  const tabs = people.map((person) => {
    const { suit, accuracy } = person;
    const figure = accuracy !== null && html("small", {}, t("accuracy {share}%", { share: accuracy }));
    const name = nameLabel(players.find((player) => player.suit === suit));
    return html("button", { onclick: () => show(person) }, name, figure);
  });
  function show(person) {
    const { accuracy, moments } = person;
    tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", people[index] === person));
    const verdict = accuracy === null ? t("No move to review.") : t("The review found no mistake that mattered.");
    fill(
      byId("moments"),
      !moments.some(({ better }) => better) && html("p", {}, verdict),
      moments.map((moment) => momentCard(moment, openViewer)),
    );
  }
  fill(byId("people"), tabs);
  show(people.find(({ suit }) => DATA.suits.includes(suit)) ?? people[0]);
}
