// Each person's key moments, as cards with a grid, the reason, the move, the reply and the better move.

import { Board } from "../web/board.js";
import { MARKS, byId, fill, html, nameLabel, t, withCards } from "../web/elements.js";
import { markInWords } from "../web/panels.js";
import { cardsIn, play, squaresOf } from "../web/rules.js";
import { wayOut } from "../web/ways.js";
import { DATA } from "./client.js";

// The way of the card that matters, once the move has let it out or the reply has shut it in.
function keyWay({ position, card, exit, refutation, words }, after) {
  const isBlocked = words.reply && card?.[1] === position[0];
  const way = card && wayOut(isBlocked ? play(after, refutation[0]) : after, card, exit);
  // The grid shows the position before the move, so the card must not have moved.
  return way && cardsIn(position).get(way.square) === card ? [way] : [];
}

function momentCard(moment, openViewer) {
  const { ply, position, move, mark, better, refutation, words } = moment;
  const after = play(position, move);
  const grid = html("div", { inert: "" });
  new Board(grid).set({
    position,
    last: squaresOf(position, move),
    hint: better && squaresOf(position, better),
    reply: words.reply && squaresOf(after, refutation[0]),
    ways: keyWay(moment, after),
    mark,
    named: moment.named,
    still: true,
  });
  const heading = html(
    "h2",
    {},
    t("Round {number}, ply {ply}", { number: moment.round, ply }),
    ": ",
    mark ? markInWords(mark) : t("lost time"),
    moment.isWorst && ` ${t("(the worst one)")}`,
  );
  const buttons = html(
    "div.buttons",
    {},
    refutation.length > 0 && html("button", { onclick: () => openViewer(`${ply}.r`) }, t("Show the reply")),
    better && html("button", { onclick: () => openViewer(`${ply}.0`) }, t("Show the better move")),
    html("button", { onclick: () => openViewer(ply - 1) }, t("Try a move")),
    html("button", { onclick: () => openViewer(ply) }, t("See it in the game")),
  );
  const account = html(
    "div.account",
    {},
    html("p", {}, html("bdi", {}, withCards(words.reason)), " ", html("span.faint", {}, words.effect)),
    html("p.played", {}, html("strong", {}, t("Played:")), " ", words.move),
    words.reply && html("p.reply", {}, html("strong", {}, t("The reply:")), " ", words.reply),
    better && html("p.better", {}, html("strong", {}, t("Better:")), " ", words.better),
    buttons,
  );
  return html(`article.moment.panel.${MARKS[mark] ?? ""}`, {}, heading, grid, account);
}

// `people` is from `moments_data`. `openViewer(place)` shows a position in the viewer.
export function showMoments(people, players, openViewer) {
  const tabs = people.map((person) => {
    const { suit, accuracy } = person;
    const figure = accuracy !== null && html("small", {}, t("accuracy {share}%", { share: accuracy }));
    const name = nameLabel(players.find((player) => player.suit === suit));
    return html("button", { onclick: () => show(person) }, name, figure);
  });
  function show(person) {
    const { accuracy, moments, whyLost } = person;
    tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", people[index] === person));
    const verdict = accuracy === null ? t("No move to review.") : t("The review found no mistake that mattered.");
    fill(
      byId("moments"),
      !moments.some(({ better }) => better) && html("p", {}, verdict),
      whyLost && html("p.why-lost", {}, whyLost),
      moments.map((moment) => momentCard(moment, openViewer)),
    );
  }
  fill(byId("people"), tabs);
  show(people.find(({ suit }) => DATA.suits.includes(suit)) ?? people[0]);
}
