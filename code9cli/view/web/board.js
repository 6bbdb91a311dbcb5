// The interactive board. Like chessground it knows no rules: it is given the legal moves, and reports one.
//
// The cards are drawn in SVG, and board.css animates whatever has moved. Over them lies a grid of transparent
// buttons, which takes taps, drags and keys, and is what a screen reader reads.

import { MARKS, byId, cardInWords, html, svg, t } from "./elements.js";
import { FILES, ROWS, SQUARES, cardsIn, orderIn, play, squaresOf } from "./rules.js";
import { wayShape } from "./way_shapes.js";

const ART = byId("board-art").content.firstChild;
const PLACES = new Map(
  [...ART.querySelectorAll("[data-place]")].map((place) => {
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) =>
      Number(place.getAttribute(name)),
    );
    return [place.dataset.place, { x, y, width, height }];
  }),
);
// For each edge, the file or row that lies along it, and the way out as [right, down].
const EDGES = { left: ["a", [-1, 0]], right: ["f", [1, 0]], top: ["6", [0, -1]], bottom: ["1", [0, 1]] };
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const EXIT_DISTANCE = 70;
const DRAG_THRESHOLD = 8;
const MILLISECONDS_A_MOVE = 900;

const edgesAt = (square) => Object.keys(EDGES).filter((edge) => square.includes(EDGES[edge][0]));

function directionOf({ from, to }) {
  if (!PLACES.has(to)) return EDGES[edgesAt(from)[0] ?? "top"][1];
  return ["x", "y"].map((axis) => Math.sign(PLACES.get(to)[axis] - PLACES.get(from)[axis]));
}

// The middle of a move's arrow, on the border that it crosses, and its angle in degrees.
function arrowOf(squares) {
  if (!squares?.from) return null;
  const [{ x, y, width, height }, [right, down]] = [PLACES.get(squares.from), directionOf(squares)];
  const angle = (Math.atan2(down, right) * 180) / Math.PI;
  return { x: x + (width + right * (width - 5)) / 2, y: y + (height + down * (height - 5)) / 2, angle };
}

function placeShape(shape, place) {
  shape.setAttribute("visibility", place ? "visible" : "hidden");
  if (place) shape.setAttribute("transform", `translate(${place.x} ${place.y}) rotate(${place.angle ?? 0})`);
}

function placeCard(card, { x, y }) {
  card.style.transform = `translate(${x}px, ${y}px)`;
}

export class Board {
  #art = document.importNode(ART, true);
  #buttons = new Map();
  #exits = new Map();
  #cards = new Map();
  #moves = [];
  #state = {};
  #selected = null;
  #drag = null;
  #timer = null;
  #listeners;

  // Listeners, all optional. `to` is a square or "off".
  //   onMove(move)          a legal move was made. The board changes only when `set` is called.
  //   onWrongTry(from, to)  an illegal one was tried. `to` is missing if a rival's card was tapped.
  //   onPick(from, to)      two squares were picked, in the `picking` mode.
  //   onSelect(square)      a square was selected, or null.
  constructor(element, listeners = {}) {
    this.element = element;
    this.#listeners = listeners;
    const cell = (square) => {
      const button = html("button", {
        type: "button",
        "data-square": square,
        tabindex: square === "a6" ? 0 : -1,
      });
      this.#buttons.set(square, button);
      return html("div", { role: "gridcell" }, button);
    };
    const rows = ROWS.map((row) =>
      html(
        "div",
        { role: "row" },
        FILES.map((file) => cell(file + row)),
      ),
    );
    for (const edge of Object.keys(EDGES)) {
      const attributes = { type: "button", "data-exit": edge, "aria-label": t("Take it off") };
      this.#exits.set(edge, html("button", attributes, html("span", {}, t("Off"))));
    }
    const grid = html("div.squares", { role: "grid", "aria-label": t("The grid") }, rows);
    element.classList.add("board");
    element.replaceChildren(this.#art, grid, ...this.#exits.values());
    element.addEventListener("click", (event) => this.#onClick(event));
    element.addEventListener("keydown", (event) => this.#onKey(event));
    element.addEventListener("pointerdown", (event) => this.#startDrag(event));
    element.addEventListener("pointermove", (event) => this.#continueDrag(event));
    element.addEventListener("pointerup", (event) => this.#endDrag(event));
    element.addEventListener("pointercancel", (event) => this.#endDrag(event));
    // Only the keyboard puts the focus here, so after a click the arrow keys still belong to the page.
    element.addEventListener("mousedown", (event) => event.preventDefault());
  }

  // Replaces the whole state. Only `position` is required.
  //   position  as C9N writes it. The grid may be partly filled, and the order empty, as in ":AH2H......../…".
  //   legal     the moves that may be made now. With none, the board only shows.
  //   last      the last move's { from, to }, and `mark` its mark, such as "??".
  //   hint      a move's { from, to }, for a green arrow; or just { from }, to ring the card.
  //   reply     a move's { from, to }, for a red arrow.
  //   ways      ways out to draw, from ways.js.
  //   named     cards to pick out in blue, and `marked` moves, each a { from, to }, to give a blue arrow.
  //   picking   any two squares can be picked, and `cursor` is a square to ring.
  //   still     nothing slides, as when another game is opened.
  set(state) {
    const { position, legal = [], picking } = state;
    const isSame = position === this.#state.position && picking === this.#state.picking;
    clearTimeout(this.#timer);
    this.#state = state;
    this.#cards = cardsIn(position);
    this.#moves = legal.map((move) => ({ move, ...squaresOf(position, move) }));
    if (!isSame || (this.#selected && !this.#isSelectable(this.#selected)))
      this.#selected = this.#drag = null;
    this.#drawCards();
    this.#drawMarks();
    this.#drawButtons();
  }

  // Shows moves one by one, and then calls `onDone` with the squares of the last. `set` stops it.
  playOut(position, [move, ...rest], onDone) {
    const [last, after] = [squaresOf(position, move), play(position, move)];
    this.set({ position: after, last });
    if (rest.length) this.#timer = setTimeout(() => this.playOut(after, rest, onDone), MILLISECONDS_A_MOVE);
    else onDone?.(last);
  }

  get selected() {
    return this.#selected;
  }

  select(square) {
    this.#selected = square;
    this.#drawButtons();
    this.#listeners.onSelect?.(square);
  }

  #isSelectable(square) {
    const { picking, position } = this.#state;
    return Boolean(picking) || (this.#moves.length > 0 && this.#cards.get(square)?.[1] === position[0]);
  }

  #cardOn(square) {
    return this.#art.querySelector(`[data-card="${this.#cards.get(square)}"]`);
  }

  // Where the card of the `last` move stands: a diagram shows the position before that move.
  get #movedSquare() {
    const { last } = this.#state;
    return this.#cards.has(last?.from) || !PLACES.has(last?.to) ? last?.from : last.to;
  }

  #drawCards() {
    const { position, last, named, still } = this.#state;
    const squares = new Map([...this.#cards].map(([square, card]) => [card, square]));
    const order = orderIn(position);
    for (const card of this.#art.querySelectorAll(".card")) {
      const { card: name, at, seenAt } = card.dataset;
      const square = squares.get(name);
      const isLeaving = Boolean(at) && !square && at === last?.from && !PLACES.has(last.to);
      if (square && square !== this.#drag?.from) placeCard(card, PLACES.get(square));
      if (isLeaving) {
        const [{ x, y }, [right, down]] = [PLACES.get(at), directionOf(last)];
        placeCard(card, { x: x + right * EXIT_DISTANCE, y: y + down * EXIT_DISTANCE });
      }
      // A card that returns slides in only if it comes back to the square that it left.
      card.classList.toggle("still", Boolean(still || (square && !at && seenAt !== square)));
      if (square || at) card.classList.toggle("taken", !square && !isLeaving);
      card.classList.toggle("idle", order !== "" && !order.includes(name[1]));
      card.classList.toggle("moved", Boolean(square) && square === this.#movedSquare);
      card.classList.toggle("named", Boolean(named?.includes(name)));
      card.classList.toggle("dragged", Boolean(square) && square === this.#drag?.from && this.#drag.hasMoved);
      Object.assign(card.dataset, { at: square ?? "", seenAt: square ?? seenAt ?? "" });
    }
  }

  #drawMarks() {
    const { last, hint, reply, mark, marked = [], ways = [] } = this.#state;
    const part = (selector) => this.#art.querySelector(selector);
    placeShape(part(".vacated"), PLACES.get(last?.from));
    placeShape(part(".last-arrow"), arrowOf(last));
    placeShape(part(".hint-arrow"), hint?.to && arrowOf(hint));
    placeShape(part(".reply-arrow"), arrowOf(reply));
    part(".ways").replaceChildren(...ways.map((way) => wayShape(way, PLACES)));
    for (const old of this.#art.querySelectorAll(".marked-arrow")) old.remove();
    for (const squares of marked) {
      const arrow = svg("use", { class: "marked-arrow", href: "#arrow" });
      placeShape(arrow, arrowOf(squares));
      part(".hint-arrow").after(arrow);
    }
    const [badge, place] = [part("[data-badge]"), mark && PLACES.get(this.#movedSquare)];
    placeShape(badge, place && { x: place.x + place.width - 3, y: place.y + 3 });
    badge.setAttribute("class", MARKS[mark] ?? "");
    badge.lastChild.textContent = mark ?? "";
  }

  #drawButtons() {
    const { hint, cursor } = this.#state;
    const from = this.#selected;
    const targets = this.#moves.filter((move) => move.from === from).map((move) => move.to);
    for (const [square, button] of this.#buttons) {
      const card = this.#cards.get(square);
      const words = [
        card ? cardInWords(card) : t("empty"),
        square,
        targets.includes(square) && t("move here"),
      ];
      button.setAttribute("aria-label", words.filter(Boolean).join(", "));
      button.parentNode.setAttribute("aria-selected", square === from);
      button.classList.toggle("selectable", this.#isSelectable(square));
      button.classList.toggle("target", targets.includes(square));
      button.classList.toggle("occupied", Boolean(card));
      button.classList.toggle("ringed", square === cursor || (square === hint?.from && !hint.to));
    }
    for (const [edge, exit] of this.#exits) {
      const isOpen = targets.includes("off") && edgesAt(from).includes(edge);
      exit.classList.toggle("open", isOpen);
      exit.tabIndex = isOpen ? 0 : -1;
      exit.setAttribute("aria-hidden", !isOpen);
      if (!isOpen) continue;
      exit.style.setProperty("--file", FILES.indexOf(from[0]));
      exit.style.setProperty("--row", ROWS.indexOf(from[1]));
    }
  }

  #tap(square) {
    const from = this.#selected;
    if (square === from) this.select(null);
    else if (square !== "off" && this.#isSelectable(square) && !(from && this.#state.picking))
      this.select(square);
    else if (from) this.#tryMove(from, square);
    else if (this.#moves.length && this.#cards.has(square)) this.#listeners.onWrongTry?.(square);
  }

  #tryMove(from, to) {
    const move = this.#moves.find((each) => each.from === from && each.to === to)?.move;
    // The way off is about to be hidden, so it must not keep the focus.
    if (to === "off" && this.element.contains(document.activeElement)) this.#focus(from);
    this.select(null);
    if (this.#state.picking) {
      if (to !== "off") this.#listeners.onPick?.(from, to);
    } else if (move) this.#listeners.onMove?.(move);
    else this.#listeners.onWrongTry?.(from, to);
  }

  #onClick({ target, detail }) {
    const button = target.closest("button");
    // A browser ends a drag with a click. One made by the keyboard has no `detail`.
    if (button && !(detail && this.wasDragged)) this.#tap(button.dataset.square ?? "off");
  }

  #focus(square) {
    for (const [each, button] of this.#buttons) button.tabIndex = each === square ? 0 : -1;
    this.#buttons.get(square).focus();
  }

  // Arrows move the focus, over the edge too if the way off is open. Enter and Space press the button.
  #onKey(event) {
    const { square, exit } = event.target.dataset;
    const arrow = !event.altKey && !event.metaKey && ARROW_KEYS[event.key];
    if (event.key === "Escape" && this.#selected) {
      this.#focus(this.#selected);
      this.select(null);
    } else if (arrow && exit) this.#focus(this.#selected ?? SQUARES[0]);
    else if (arrow) {
      const next = `${FILES[FILES.indexOf(square[0]) + arrow[0]]}${ROWS[ROWS.indexOf(square[1]) + arrow[1]]}`;
      if (PLACES.has(next)) this.#focus(next);
      else if (square === this.#selected) this.element.querySelector("[data-exit].open")?.focus();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #startDrag({ target, isPrimary, button, clientX, clientY }) {
    if (!isPrimary) return;
    const from = target.dataset.square;
    const canDrag = button === 0 && this.#cards.has(from) && this.#isSelectable(from);
    this.wasDragged = false;
    this.#drag = canDrag ? { from, clientX, clientY, hasMoved: false } : null;
  }

  #continueDrag({ isPrimary, buttons, pointerId, clientX, clientY }) {
    const drag = this.#drag;
    if (!drag || !isPrimary || !buttons) return;
    const [right, down] = [clientX - drag.clientX, clientY - drag.clientY];
    const card = this.#cardOn(drag.from);
    if (!drag.hasMoved) {
      if (Math.hypot(right, down) < DRAG_THRESHOLD) return;
      drag.hasMoved = this.wasDragged = true;
      this.element.setPointerCapture(pointerId);
      card.parentNode.append(card);
      card.classList.add("dragged");
      this.select(drag.from);
    }
    const [{ x, y }, scale] = [
      PLACES.get(drag.from),
      this.#art.viewBox.baseVal.width / this.element.clientWidth,
    ];
    placeCard(card, { x: x + right * scale, y: y + down * scale });
  }

  #endDrag({ type, isPrimary, clientX, clientY }) {
    const drag = this.#drag;
    if (!isPrimary) return;
    this.#drag = null;
    if (!drag?.hasMoved) return;
    const isUnderPointer = (square) => {
      const { left, right, top, bottom } = this.#buttons.get(square).parentNode.getBoundingClientRect();
      return left - 1 <= clientX && clientX <= right + 1 && top - 1 <= clientY && clientY <= bottom + 1;
    };
    const to = SQUARES.find(isUnderPointer) ?? "off";
    this.#drawCards();
    if (type === "pointerup" && to !== drag.from) this.#tryMove(drag.from, to);
  }
}
