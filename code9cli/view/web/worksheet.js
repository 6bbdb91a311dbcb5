// A page of puzzles on paper: the grids, with a line to write on. A coach's copy then has the answers.

import { diagram } from "./diagram.js";
import { byId, fill, html, isolated, moveLabel, t, withCards } from "./elements.js";
import { turnOrder } from "./puzzle.js";

const HARDEST = 5;

export function difficultyLabel({ difficulty }) {
  if (!difficulty) return null;
  const label = t("Difficulty {number} of {count}", { number: difficulty, count: HARDEST });
  const stars = "★".repeat(difficulty).padEnd(HARDEST, "☆");
  return html("span.difficulty", { role: "img", "aria-label": label, title: label }, stars);
}

function question(puzzle, index) {
  const { position } = puzzle.steps[0];
  return html(
    "figure",
    {},
    html("h2", {}, t("Puzzle {number}", { number: index + 1 }), " ", difficultyLabel(puzzle)),
    html("p", { dir: "auto" }, withCards(puzzle.task), " ", html("span.faint", {}, turnOrder(position))),
    diagram(position),
    html("p.blank", {}, t("Your move:")),
  );
}

// Each right move with its reason, and the rest of the first one's line.
function solution(puzzle) {
  const parts = [];
  for (let step = puzzle.steps[0]; step; step = puzzle.steps[Object.values(step.right)[0].nextStep]) {
    const [main, ...others] = Object.entries(step.right).map(([move, { words, why = "" }]) => [
      moveLabel({ move }),
      ` (${words}). `,
      withCards(why),
      " ",
    ]);
    const { then, nextStep } = Object.values(step.right)[0];
    const alternatives = others.map((other) => [t("Also right:"), " ", other]);
    parts.push(html("p", {}, main, nextStep && then, " ", alternatives));
  }
  return html("li", {}, parts, html("p.faint", {}, puzzle.idea));
}

export function setUpWorksheet(puzzles, hasAnswers) {
  // A sheet of one child's own mistakes has their name on it.
  const owners = new Set(puzzles.map(({ owner }) => owner));
  const owner = owners.size === 1 && [...owners][0];
  const name = owner ? html("p", {}, t("Name:"), " ", html("strong", {}, isolated(owner))) : html("p.blank", {}, t("Name:"));
  fill(
    byId("worksheet"),
    html("header", {}, html("h1", {}, `Code 9 Attack: ${t("Puzzles")}`), name),
    html("div.questions", {}, puzzles.map(question)),
    hasAnswers && html("section.answers", {}, html("h1", {}, t("Answers"), owner && [": ", isolated(owner)]), html("ol", {}, puzzles.map(solution))),
  );
}
