// The ways from the Review screen back to a table: "Play from here", and the evening's next game.

import { byId, fill, html, nameLabel, t } from "../web/elements.js";
import { movesTo } from "../web/tree.js";
import { notify } from "../web/viewer.js";
import { DATA, api, listen } from "./client.js";

// So that two taps make only one new game.
let isLeaving = false;

async function leaveFor(route, body) {
  if (isLeaving) return;
  isLeaving = true;
  try {
    location.assign((await api(`/api/games/${route}${location.search}`, body)).url);
  } catch ({ message }) {
    notify(message);
  }
  isLeaving = false;
}

// At a screen that several people share, nothing says whose finger it is, so it asks.
export function playOnButton(game, step) {
  const playAs = (suit) => leaveFor("branch", { moves: movesTo(step), suit });
  const players = game.players.filter(({ suit }) => !DATA.suits.length || DATA.suits.includes(suit));
  const option = (player) => html("button", { onclick: () => playAs(player.suit) }, nameLabel(player));
  const ask = () => fill(byId("choices"), html("p.who-plays", {}, t("Whose cards will you play?")), players.map(option));
  const onclick = players.length > 1 ? ask : () => playAs(players[0].suit);
  return html("button.play-on", { onclick }, t("Play from here"));
}

// A player's phone goes to the next game as it begins, since the others wait. Back returns to the review.
export function followNextGame() {
  let hadNextGame;
  const join = () => leaveFor("next", {});
  byId("next-game").addEventListener("click", join);
  addEventListener("pagehide", () => (hadNextGame = undefined));
  listen(`/api/table/events${location.search}&watching`, ({ version, nextGame, players }) => {
    if (!version) return;
    byId("next-game").hidden = !nextGame;
    if (nextGame && hadNextGame === false && players.some(({ isMine }) => isMine)) join();
    hadNextGame = Boolean(nextGame);
  });
}
