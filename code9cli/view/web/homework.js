// The main script of a page of puzzles, which are solved on the board. puzzle_data.py has judged every move.

import { byId, fill, html, t } from "./elements.js";
import { PuzzleScreen, puzzleButton } from "./puzzle.js";
import { squaresOf } from "./rules.js";
import { difficultyLabel, setUpWorksheet } from "./worksheet.js";

// In base 64, so that a look at the page's source gives no answer away.
const PUZZLES = [...document.querySelectorAll("script[data-puzzle]")].map(({ textContent }) =>
  JSON.parse(atob(textContent)),
);
const RESULT_WORDS = { solved: t("solved"), seen: t("answer seen") };

// "printed" if there is a sheet of answers, "hidden" if none can be asked for, and otherwise "asked".
const ANSWERS = document.querySelector("[data-answers]").dataset.answers;

// The puzzle in view: its index, the step to solve, and the help that was given there.
let attempt = null;

const ANSWER_TO = { move: tryMove, hint: giveHint, answer: showAnswer };
const screen = new PuzzleScreen((action, move) => {
  const feedback = ANSWER_TO[action](move);
  screen.showFeedback({ ...feedback, sentences: feedback.sentences.filter(Boolean), question: questionNow() });
}, endButtons);

// The browser keeps each puzzle's result under its position, unless its storage is switched off.
const storageKey = (puzzle) => `code9-puzzle-${puzzle.steps[0].position}`;
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function openPuzzle(index) {
  attempt = { index, puzzle: PUZZLES[index], step: PUZZLES[index].steps[0], hints: 0, hasErred: false };
  const title = t("Puzzle {number} of {count}", { number: index + 1, count: PUZZLES.length });
  fill(byId("title"), title, " ", difficultyLabel(attempt.puzzle));
  history.replaceState(null, "", `#puzzle=${index + 1}`);
  drawResults();
  byId("puzzles").children[index].scrollIntoView({ block: "nearest", inline: "center" });
  screen.open(questionNow());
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

function questionNow() {
  const { puzzle, step, hints, hasErred } = attempt;
  const isCardNamed = hints >= step.hints.length;
  return {
    task: step === puzzle.steps[0] ? puzzle.task : t("Find your next move."),
    position: step.position,
    hint: isCardNamed && { from: squaresOf(step.position, Object.keys(step.right)[0]).from },
    hasNoHint: isCardNamed,
    hasNoAnswer: ANSWERS === "hidden",
    hidesAnswer: !(hasErred || isCardNamed),
  };
}

function giveHint() {
  attempt.hints += 1;
  return { kind: "hint", heading: t("Hint:"), sentences: attempt.step.hints.slice(0, attempt.hints) };
}

function tryMove(move) {
  const { step, puzzle } = attempt;
  const { words, replies = [], then, why, nextStep } = step.right[move] ?? step.wrong[move];
  const [moves, heading] = [[move, ...replies], t("Correct: {move}.", { move: words })];
  if (move in step.wrong) {
    attempt.hasErred = true;
    return { kind: "wrong", heading: t("Not {move}.", { move: words }), sentences: [then, why], moves };
  }
  if (nextStep === null) return finish("solved", heading, move);
  Object.assign(attempt, { step: puzzle.steps[nextStep], hints: 0, hasErred: false });
  return { kind: "right", heading, sentences: [why, then], moves };
}

function showAnswer() {
  const [move, { words }] = Object.entries(attempt.step.right)[0];
  return finish("answer", t("The answer is {move}.", { move: words }), move);
}

// The first result stands, so an answer that was shown can't be copied for a tick.
function finish(kind, heading, move) {
  const { puzzle, step } = attempt;
  const isCopied = kind === "solved" && puzzle.result === "seen";
  puzzle.result ??= kind === "solved" ? "solved" : "seen";
  withStorage((storage) => storage.setItem(storageKey(puzzle), puzzle.result));
  drawResults();
  const remark = isCopied && t("You have seen this answer, so it gets no tick.");
  const farewell = PUZZLES.every(({ result }) => result === "solved") && t("You have solved them all. Well done!");
  return { kind, heading, sentences: [step.right[move].why, puzzle.idea, remark, farewell], moves: [move] };
}

function endButtons() {
  const { index } = attempt;
  const next = [...PUZZLES.slice(index + 1), ...PUZZLES.slice(0, index)].find(({ result }) => !result);
  return [
    puzzleButton(t("Do it again"), () => openPuzzle(index)),
    next && puzzleButton(t("Next puzzle"), () => openPuzzle(PUZZLES.indexOf(next)), "primary"),
  ];
}

function followAddress() {
  const index = new URLSearchParams(location.hash.slice(1)).get("puzzle") - 1;
  const firstUndone = PUZZLES.findIndex(({ result }) => !result);
  openPuzzle(PUZZLES[index] ? index : Math.max(0, firstUndone));
}

for (const puzzle of PUZZLES) puzzle.result = withStorage((storage) => storage.getItem(storageKey(puzzle)));
fill(
  byId("puzzles"),
  PUZZLES.map((_, index) => html("button", { onclick: () => openPuzzle(index) }, `${index + 1}`)),
);
byId("homework").hidden = false;
byId("print").addEventListener("click", () => print());
addEventListener("hashchange", followAddress);
followAddress();
setUpWorksheet(PUZZLES, ANSWERS === "printed");
