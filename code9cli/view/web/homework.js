// The main script of a page of puzzles, which are solved on the board. puzzle_data.py has judged every move.

import { Board } from "./board.js";
import { byId, fill, html, sign, t, withCards } from "./elements.js";
import { legalMoves, squaresOf, whyIllegal } from "./rules.js";
import { difficultyLabel, setUpWorksheet, turnOrder } from "./worksheet.js";

// In base 64, so that a look at the page's source gives no answer away.
const PUZZLES = [...document.querySelectorAll("script[data-puzzle]")].map(({ textContent }) =>
  JSON.parse(atob(textContent)),
);
const RESULT_WORDS = { solved: t("solved"), seen: t("answer seen") };

// The puzzle in view: its index, the step to solve, the move that led there, and the help that was given.
let attempt = null;

const board = new Board(byId("board"), {
  onMove: tryMove,
  onWrongTry: (from, to) => ask(html("strong", {}, whyIllegal(attempt.step.position, from, to))),
});

// The browser keeps each puzzle's result under its position, unless its storage is switched off.
const storageKey = (puzzle) => `code9-puzzle-${puzzle.steps[0].position}`;
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const button = (selector, label, onclick) => html(`button${selector}`, { onclick }, label);
const paragraph = (text) => text && html("p.comment", { dir: "auto" }, withCards(text));

function say(kind, heading, paragraphs, buttons) {
  const hadFocus = byId("buttons").contains(document.activeElement);
  byId("feedback").className = `panel ${kind}`;
  fill(byId("said"), html("h2", { dir: "auto" }, heading), paragraphs).scrollTop = 0;
  fill(byId("buttons"), buttons);
  if (hadFocus) byId("buttons").lastChild?.focus();
}

function openPuzzle(index) {
  attempt = { index, puzzle: PUZZLES[index], step: PUZZLES[index].steps[0], hints: 0, hasErred: false };
  const title = t("Puzzle {number} of {count}", { number: index + 1, count: PUZZLES.length });
  fill(byId("title"), title, " ", difficultyLabel(attempt.puzzle));
  history.replaceState(null, "", `#puzzle=${index + 1}`);
  drawResults();
  byId("puzzles").children[index].scrollIntoView({ block: "nearest", inline: "center" });
  ask(null, { still: true });
}

function drawResults() {
  PUZZLES.forEach(({ result }, index) => {
    const link = byId("puzzles").children[index];
    link.className = result ?? "";
    link.setAttribute("aria-current", index === attempt.index);
    link.setAttribute("aria-label", [index + 1, RESULT_WORDS[result]].filter(Boolean).join(", "));
  });
  const solved = PUZZLES.filter(({ result }) => result === "solved").length;
  fill(byId("tally"), t("{number} solved", { number: solved }));
}

// Shows the step's position, and waits for a move. `remark` says why the last try was illegal.
function ask(remark, { still } = {}) {
  const { puzzle, step, hints, hasErred, last, praise } = attempt;
  const { position } = step;
  const legal = legalMoves(position);
  const isCardNamed = hints >= step.hints.length;
  const hint = isCardNamed && { from: squaresOf(position, Object.keys(step.right)[0]).from };
  attempt.isShowingWrongMove = false;
  board.set({ position, legal, last, hint, still });
  const heading = [sign(position[0]), " ", praise ? t("Find your next move.") : puzzle.task];
  const hintText = hints > 0 && paragraph(`${t("Hint:")} ${step.hints.slice(0, hints).join(" ")}`);
  const help = praise ?? [
    html("p.faint", {}, turnOrder(position)),
    html("p.faint", {}, t("Tap a card and then a square, or drag it.")),
  ];
  say("", heading, remark ? html("p", {}, remark) : hintText || help, [
    !isCardNamed && button("", t("Hint"), giveHint),
    (hasErred || isCardNamed) && button("", t("Show the answer"), showAnswer),
    legal[0] === "pass" && button(".primary", t("Pass"), () => tryMove("pass")),
  ]);
}

function giveHint() {
  attempt.hints += 1;
  ask();
}

function tryMove(move) {
  const { step, puzzle } = attempt;
  const { words, replies = [], then, why, nextStep } = step.right[move] ?? step.wrong[move];
  const correct = t("Correct: {move}.", { move: words });
  if (move in step.wrong) {
    const explanation = why || then ? [then, why] : [t("That is not the answer. Look for a stronger move.")];
    board.playOut(step.position, [move, ...replies]);
    say("mistake", t("Not {move}.", { move: words }), explanation.map(paragraph), [
      button("", t("Show the answer"), showAnswer),
      button(".primary", t("Try again"), () => ask()),
    ]);
    attempt.hasErred = attempt.isShowingWrongMove = true;
  } else if (nextStep === null) finish("solved", correct, move);
  else {
    const praise = [html("p", {}, html("strong.word.good", {}, correct)), [why, then].map(paragraph)];
    say("good", correct, paragraph(why), []);
    board.playOut(step.position, [move, ...replies], (last) => {
      Object.assign(attempt, { step: puzzle.steps[nextStep], hints: 0, hasErred: false, last, praise });
      ask();
    });
  }
}

function showAnswer() {
  const [move, { words }] = Object.entries(attempt.step.right)[0];
  finish("seen", t("The answer is {move}.", { move: words }), move);
}

function finish(result, heading, move) {
  const { index, puzzle, step } = attempt;
  attempt.isShowingWrongMove = false;
  board.playOut(step.position, [move]);
  if (puzzle.result !== "solved") puzzle.result = result;
  withStorage((storage) => storage.setItem(storageKey(puzzle), puzzle.result));
  drawResults();
  const others = [...PUZZLES.slice(index + 1), ...PUZZLES.slice(0, index)];
  const next = others.find((each) => !each.result) ?? others.find((each) => each.result !== "solved");
  const idea = puzzle.idea && html("p", {}, html("strong", {}, puzzle.idea));
  const isAllSolved = !next && puzzle.result === "solved";
  const farewell = isAllSolved && html("p.word", {}, t("You have solved them all. Well done!"));
  say(
    result === "solved" ? "good" : "",
    heading,
    [paragraph(step.right[move].why), idea, farewell],
    [
      button("", t("Do it again"), () => openPuzzle(index)),
      next && button(".primary", t("Next puzzle"), () => openPuzzle(PUZZLES.indexOf(next))),
    ],
  );
}

function followAddress() {
  const index = new URLSearchParams(location.hash.slice(1)).get("puzzle") - 1;
  const firstUndone = PUZZLES.findIndex(({ result }) => !result);
  openPuzzle(PUZZLES[index] ? index : Math.max(0, firstUndone));
}

for (const puzzle of PUZZLES) puzzle.result = withStorage((storage) => storage.getItem(storageKey(puzzle)));
fill(
  byId("puzzles"),
  PUZZLES.map((_, index) => button("", `${index + 1}`, () => openPuzzle(index))),
);
byId("homework").hidden = false;
byId("print").addEventListener("click", () => print());
// A tap on the board, or Enter there, takes a wrong move back. It must not reach the board as a new try.
byId("stage").addEventListener(
  "click",
  (event) => {
    if (!attempt.isShowingWrongMove || (event.detail && board.wasDragged)) return;
    event.stopPropagation();
    ask();
  },
  { capture: true },
);
addEventListener("hashchange", followAddress);
followAddress();
setUpWorksheet(PUZZLES);
