// Translates texts and builds elements. Strings only ever become text nodes, so a record can't add markup.

// Every page imports this module, so every page is guarded.
import "./double_taps.js";

export const byId = (id) => document.getElementById(id);

export const { MARKS, MARK_WORDS, MISTAKES, SUIT_NAMES, SUIT_URLS, TEXTS } = JSON.parse(
  byId("constants").textContent,
);
for (const [suit, url] of Object.entries(SUIT_URLS)) {
  document.documentElement.style.setProperty(`--sign-${suit}`, `url("${url}")`);
}

// A number as the page's language writes it: 1.5 in English is 1,5 in Indonesian.
export const formatNumber = (number, options) =>
  number.toLocaleString(document.documentElement.lang || "en", { useGrouping: false, ...options });

// Translates a text and fills in each {name}. Returns a string or, if any value is an element, a list of parts.
export function t(template, values = {}) {
  const format = (value) => (typeof value === "number" ? formatNumber(value) : value);
  const parts = (TEXTS[template] ?? template)
    .split(/\{(\w+)\}/)
    .map((part, index) => (index % 2 ? format(values[part]) : part));
  return parts.every((part) => typeof part === "string") ? parts.join("") : parts;
}

// Replaces an element's children. Takes nested lists, and skips whatever is empty.
export function fill(element, ...children) {
  element.replaceChildren();
  // One at a time, since a list may be too long to spread into arguments.
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  return element;
}

// `html("p.note.S", { onclick }, "text")` is a paragraph with two classes and a listener.
export function html(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  return fill(withAttributes(element, attributes), children);
}

export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(withAttributes(element, attributes), children);
}

// The letter is drawn as its suit's sign, but stays a letter to copy and to search for.
export const sign = (suit) => html(`span.sign.${suit}`, { "aria-hidden": true }, suit);
// A name in a right-to-left script must not reorder the text around it.
export const isolated = (name) => html("bdi", {}, name);
export const nameLabel = ({ suit, name }) => [sign(suit), " ", isolated(name)];
export const cardLabel = (card) =>
  html(`span.ink.${card[1]}`, { role: "img", "aria-label": cardInWords(card) }, card[0], sign(card[1]));
export const markLabel = (mark) => mark && html(`span.mark.${MARKS[mark]}`, {}, mark);

export const cardInWords = ([rank, suit]) =>
  t("{rank} of {suit}", { rank: rank === "A" ? t("ace") : rank, suit: SUIT_NAMES[suit].toLowerCase() });

export function moveLabel({ move, mark }) {
  if (move === "pass") return html("span.written", {}, t("pass"), markLabel(mark));
  const target = move.slice(3) === "off" ? t("Off").toLowerCase() : move.slice(3);
  const rest = move[2] === "x" ? [html("span.takes", {}, "x"), cardLabel(target)] : `-${target}`;
  return html("span.written", {}, cardLabel(move.slice(0, 2)), rest, markLabel(mark));
}

// A sentence, with the cards and moves that it names drawn as in the move list.
export function withCards(text) {
  const parts = text.split(/\b([A2-9][SHDC](?:x[A2-9][SHDC]|-off|-[a-f][1-6])?)\b/);
  const label = (word) => (word.length > 2 ? moveLabel({ move: word }) : html("span.written", {}, cardLabel(word)));
  return parts.map((part, index) => (index % 2 ? label(part) : part));
}
