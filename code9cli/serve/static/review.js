// The Review screen: progress, then the key moments, and the viewer, whose tried moves the server judges.
//
// The viewer shows when the address names a place in the game, so the browser's Back returns to the moments.

import { byId, fill, html, svg, t } from "../web/elements.js";
import { go, onStep, viewer } from "../web/navigation.js";
import { stopAutoplay } from "../web/actions.js";
import { revealMove } from "../web/input.js";
import { addNote, movesTo, stepWith, turnAt } from "../web/tree.js";
import { goToPlace, openGame } from "../web/viewer.js";
import "./best_moves.js";
import { api, listen } from "./client.js";
import { showMoments } from "./moments.js";
import { followNextGame, playOnButton } from "./review_exits.js";

let momentsScroll = 0;

function followAddress() {
  const place = new URLSearchParams(location.hash.slice(1)).get("ply");
  byId("summary").hidden = Boolean(place);
  byId("viewer").hidden = !place;
  if (place) goToPlace(place);
  else stopAutoplay();
  scrollTo({ top: place ? 0 : momentsScroll, behavior: "instant" });
}

function openViewer(place) {
  momentsScroll = scrollY;
  history.pushState({ followsMoments: true }, "", `#ply=${place}`);
  followAddress();
  if (place) revealMove();
  byId("now").querySelector("[tabindex]").focus({ preventScroll: true });
}

function openMoments() {
  if (history.state?.followsMoments) return history.back();
  history.replaceState(null, "", location.search);
  followAddress();
}

function showReview({ game, people }) {
  stopListening();
  byId("waiting").hidden = true;
  byId("whole-game").hidden = false;
  fill(byId("outcome"), game.outcome);
  showMoments(people, game.players, openViewer);
  openGame(game);
  followAddress();
  addEventListener("popstate", followAddress);
}

function showProgress({ progress, error }) {
  const state = progress ? `${t("Reviewing the game")}…` : `${t("Waiting for the computer")}…`;
  if (byId("waiting-text").textContent !== (error ?? state)) fill(byId("waiting-text"), error ?? state);
  if (progress) byId("progress").value = progress;
  else byId("progress").removeAttribute("value");
}

async function judge(game, step) {
  const line = { start: game.position, moves: movesTo(step), chances: step.previous.chances };
  Object.assign(step, { isJudging: true, status: `${t("Thinking")}…` });
  go(step);
  try {
    addNote(step, await api(`/api/review/judge${location.search}`, line));
    step.status = null;
  } catch ({ message }) {
    step.status = message;
  }
  if (viewer.step === step) {
    // The forward button then plays the best reply.
    if (step.reply && !step.next) step.next = stepWith(step, step.reply);
    go(step);
    revealMove();
  }
  // After a failure, the next visit to the step asks again.
  step.isJudging = false;
}

onStep((game, step) => {
  if (step.branch?.isTrial && !step.chances && !step.isJudging) return judge(game, step);
  if (turnAt(game, step)) byId("choices").append(playOnButton(game, step));
});

const backArrow = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: "M19 12H5m6-6l-6 6 6 6" }));
const label = t("Key moments");
byId("masthead").prepend(html("button", { onclick: openMoments, "aria-label": label, title: label }, backArrow));
byId("whole-game").addEventListener("click", () => openViewer(0));
byId("to-table").href = `/table${location.search}`;
followNextGame();
history.scrollRestoration = "manual";
const stopListening = listen(
  `/api/review${location.search}`,
  (event) => (event.game ? showReview(event) : showProgress(event)),
  showProgress,
);
