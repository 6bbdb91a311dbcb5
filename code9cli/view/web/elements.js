// Builds the page's parts. Strings only ever become text nodes, so a record can't add markup.

const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") element.addEventListener("click", value);
    else element.setAttribute(name, value);
  }
  return fill(element, children);
}

// Takes nested lists, and skips whatever is empty. Lists may be too long to spread into arguments.
function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

// `html("p.note.S", …)` is a paragraph with two classes.
function html(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  return filled(element, attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(byId("board").namespaceURI, tag), attributes, children);
}

// The letter is drawn as its suit's sign, but stays a letter to copy and to search for.
const sign = (suit) => html(`span.sign.${suit}`, { "aria-hidden": true }, suit);
const cardLabel = (card) => html(`span.ink.${card[1]}`, {}, card[0], sign(card[1]));
const nameLabel = (player) => [sign(player.suit), " ", html("bdi", {}, player.name)];
const markLabel = (mark) => mark && html(`span.mark.${MARKS[mark]}`, {}, mark);
const signed = (lead) => (lead > 0 ? "+" : "") + lead.toFixed(1);
const turnsInWords = (number) => (number === 1 ? t("1 turn") : t("{number} turns", { number })).join("");
const isolated = (name) => html("bdi", {}, name);
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

function moveLabel({ move, mark }) {
  if (move === "pass") return html("span.written", {}, move, markLabel(mark));
  const rest = move[2] === "x" ? [html("span.takes", {}, "x"), cardLabel(move.slice(3))] : move.slice(2);
  return html("span.written", {}, cardLabel(move.slice(0, 2)), rest, markLabel(mark));
}

// The review's reasons name cards and moves, which are drawn as in the move list.
function withCards(text) {
  const parts = text.split(/\b([A2-9][SHDC](?:x[A2-9][SHDC]|-off|-[a-f][1-6])?)\b/);
  return parts.map((part, index) => (index % 2 ? moveLabel({ move: part }) : part));
}

// A text in the player's language, as a list of parts, with values or elements in the place of each {name}.
function t(template, values = {}) {
  const parts = (TEXTS[template] ?? template).split(/\{(\w+)\}/);
  const part = (value) => (typeof value === "number" ? `${value}` : value);
  return parts.map((text, index) => (index % 2 ? part(values[text]) : text));
}
