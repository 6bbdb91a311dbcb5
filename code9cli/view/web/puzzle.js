// The screen on which a puzzle is solved, for the server's Learn and for a page of homework. It judges nothing.

import { Board } from "./board.js";
import { byId, fill, html, sign, t, withCards } from "./elements.js";
import { legalMoves, orderIn, whyIllegal } from "./rules.js";

export const puzzleButton = (label, onclick, kind = "") => html(`button.button.${kind}`, { onclick }, label);

// Without it, nobody could tell a rival's cards from those that belong to no player.
export const turnOrder = (position) =>
  t("Order of play: {suits}", { suits: [...orderIn(position)].map((suit) => [sign(suit), " "]) });

// It draws in #board, #said and #buttons.
//
// A question is { task, position }, and perhaps `hint` for the board, `hasNoHint`, `hasNoAnswer` and, until it is
// earned, `hidesAnswer`.
// Feedback is { kind, heading, sentences, moves, question }, with the kinds of `Feedback` in learn/training.py.
export class PuzzleScreen {
  #board;
  #question;
  #send;
  #endButtons;
  #isShowingWrongMove = false;

  // `send(action, move)` gets "move", "hint" or "answer", and should lead to a call of `showFeedback`.
  constructor(send, endButtons) {
    [this.#send, this.#endButtons] = [send, endButtons];
    this.#board = new Board(byId("board"), {
      onMove: (move) => send("move", move),
      onWrongTry: (from, to) => this.ask([whyIllegal(this.#question.position, from, to)]),
    });
    // A tap on the board, or Enter there, takes a wrong move back. It must not reach the board as a new try.
    const takeBack = (event) => {
      if (!this.#isShowingWrongMove || (event.detail && this.#board.wasDragged)) return;
      event.stopPropagation();
      this.ask();
    };
    byId("board").parentElement.addEventListener("click", takeBack, { capture: true });
  }

  open(question) {
    this.#question = question;
    this.ask([], { still: true });
  }

  // Shows the question's position, and waits for a move.
  ask(remarks = [], boardState = {}) {
    const { task, position, hint, hasNoHint } = this.#question;
    const legal = legalMoves(position);
    this.#board.set({ position, legal, hint, ...boardState });
    this.say("", "", remarks, [
      // It stays when the hints run out, or one tap too many would land on the answer.
      Object.assign(puzzleButton(t("Hint"), () => this.#send("hint")), { disabled: Boolean(hasNoHint) }),
      this.#answerButton(),
      legal[0] === "pass" && puzzleButton(t("Pass"), () => this.#send("move", "pass"), "primary"),
    ]);
    const heading = html("p", { dir: "auto" }, sign(position[0]), " ", html("strong", {}, task));
    byId("said")[remarks.length ? "append" : "prepend"](heading);
    byId("said").append(html("p.faint", {}, turnOrder(position)));
    if (!remarks.length) byId("said").append(html("p.faint", {}, t("Tap a card and then a square, or drag it.")));
  }

  showFeedback({ kind, heading, sentences, moves, question }) {
    const [before, remark] = [this.#question.position, [heading, ...sentences].join(" ")];
    this.#question = question;
    if (kind === "hint") return this.ask([remark]);
    if (kind === "right") this.say("good", heading, sentences, []);
    else if (kind === "wrong") {
      const explanation = sentences.length ? sentences : [t("That is not the answer. Look for a stronger move.")];
      this.say("mistake", heading, explanation, [puzzleButton(t("Try again"), () => this.ask(), "primary"), this.#answerButton()]);
      this.#isShowingWrongMove = true;
    } else this.say(kind === "solved" ? "good" : "", heading, sentences, this.#endButtons());
    this.#board.playOut(before, moves, kind === "right" ? (last) => this.ask([remark], { last }) : undefined);
  }

  say(kind, heading, sentences, buttons) {
    const hadFocus = byId("buttons").contains(document.activeElement);
    const [paragraphs, panel] = [sentences.map((text) => html("p.comment", { dir: "auto" }, withCards(text))), byId("said").closest(".panel")];
    for (const each of ["good", "mistake"]) panel.classList.toggle(each, each === kind);
    fill(byId("said"), heading && html("h2", { dir: "auto" }, heading), paragraphs).scrollTop = 0;
    fill(byId("buttons"), buttons);
    // Never the answer, which one Enter too many would show.
    if (hadFocus) (byId("buttons").querySelector(".primary") ?? byId("buttons").querySelector(":first-child:enabled") ?? byId("said")).focus();
    this.#isShowingWrongMove = false;
  }

  #answerButton() {
    if (this.#question.hasNoAnswer) return null;
    // It keeps its place while it is out of reach, so that it never appears under a finger on Hint.
    const button = puzzleButton(t("Show the answer"), () => this.#send("answer"));
    return Object.assign(button, { disabled: Boolean(this.#question.hidesAnswer) });
  }
}
