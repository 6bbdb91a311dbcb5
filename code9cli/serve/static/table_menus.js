// The Table screen's menu, and its dialogs for seats, resigning and inviting.

import { html, nameLabel, t } from "../web/elements.js";
import { DATA, recall } from "./client.js";
import { askFirst, askName, button, closeSheet, invitation, link, openSheet, select } from "./sheets.js";
import { openCorrections } from "./table_corrections.js";
import { act, ask, send, show, table } from "./table_state.js";

export async function invite() {
  openSheet(t("Scan to join from a phone"), html("div.stack.invitation", {}, await invitation(location.search)));
}

// Under a name of one's own. With no suit, in any free seat that is nobody's.
function sitAsNewcomer(suit, name = recall("name", "")) {
  askName(t("What is your name?"), name, t("Sit down"), (typed) => send("take", { suit, name: typed }));
}

const personLabel = ({ suit, person }) => html("span", {}, nameLabel({ suit, name: person }));

export function takeSeat() {
  const { players, isClubTable, moves } = table.state;
  const free = players.filter(({ isFree }) => isFree);
  const away = players.filter(({ isFree, level, person }) => (isFree || level) && person);
  if (!away.length) return sitAsNewcomer();
  const takeAll = async () => {
    for (const { suit } of free) await act("take", { suit });
  };
  const replacing = ({ suit, person }) =>
    button(t("Someone else, in {name}'s seat", { name: person }), () => sitAsNewcomer(suit, ""));
  const newcomers = free.some(({ person }) => !person) ? button(t("Someone else"), () => sitAsNewcomer()) : free.map(replacing);
  openSheet(
    t("Who are you?"),
    away.map((player) => button(personLabel(player), () => act("take", { suit: player.suit }), "large")),
    !isClubTable && newcomers,
    isClubTable && DATA.isHost && button(t("All play at this screen"), takeAll),
    isClubTable && DATA.isHost && !moves.length && link(t("Record a real game"), `/layout${location.search}&for=table`),
  );
}

// `allowed` has the names of the actions that the server would take for this seat.
function seatRow(player, allowed) {
  const { suit, name, person, level, standIn, isMine, isOwn, isFree } = player;
  const can = (action) => allowed.includes(action);
  const warning = t("This is {name}'s seat. Everyone is told, and {name} can take it back.", { name: person });
  // Taking another's seat from them is confirmed first.
  const confirmed = (title, action) => () =>
    isMine || isFree || level ? action() : askFirst(title, warning, t("Yes, do it"), action);
  const levels = { ...(!level && { 0: t("Give it to the computer") }), ...DATA.levels };
  const onLevel = ({ target }) =>
    confirmed(t("Give it to the computer"), () => act("computer", { suit, level: Number(target.value) }))();
  const rename = () => askName(t("Rename"), name, t("Rename"), (typed) => send("rename", { suit, name: typed }));
  const free = confirmed(t("Free the seat"), () => act("free", { suit }));
  const actions = [
    can("rename") && button(t("Rename"), rename),
    can("take") && !isMine && person && button(isOwn ? t("Take the seat back") : t("Play as {name}", { name: person }), () => act("take", { suit })),
    can("take") && !table.state.isClubTable && button(person ? t("Someone else plays") : t("Take this seat"), () => sitAsNewcomer(suit, "")),
    can("free") && DATA.hasGuests && button(t("Free the seat"), free),
    can("computer") && select(t("Level"), levels, level ?? 0, onLevel),
  ];
  const state = isFree ? t("The seat is free.") : standIn && t("{other} is playing for {name}.", { other: standIn, name: person });
  return html(
    "div.seat.stack",
    {},
    html("p", {}, html("strong", {}, nameLabel(player)), state && [" ", html("span.faint", {}, state)]),
    html("div.row", {}, actions),
  );
}

async function openSeats() {
  try {
    const allowed = await ask("seats");
    openSheet(t("Players and level"), table.state.players.map((player) => seatRow(player, allowed[player.suit])));
  } catch ({ message }) {
    closeSheet();
    show({ remark: message });
  }
}

function resign() {
  const mine = table.state.players.filter(({ isMine }) => isMine);
  function confirm({ suit, name, standIn }) {
    const question = standIn
      ? t("This is {name}'s seat. {name} is asked first or, if away, the record says that you resigned for them.", { name })
      : t("{name} gives up, and the game ends.", { name });
    askFirst(t("Resign"), question, t("Yes, resign"), () => act("resign", { suit }));
  }
  if (mine.length === 1) confirm(mine[0]);
  else openSheet(t("Who resigns?"), mine.map((player) => button(nameLabel(player), () => confirm(player))));
}

function offerDraw() {
  askFirst(t("Offer a draw"), t("If everyone agrees, the game ends with no winner."), t("Yes, offer a draw"), () => act("draw"));
}

export function openMenu() {
  const { players, turn, canCorrect, moves, score } = table.state;
  const isPlaying = turn && players.some(({ isMine }) => isMine);
  openSheet(
    t("This game"),
    score && html("p", {}, score),
    html("div.row.actions", {}, isPlaying && [button(t("Offer a draw"), offerDraw), button(t("Resign"), resign, "danger")]),
    turn && button(t("Players and level"), openSeats),
    DATA.hasGuests && button(t("Invite a phone"), invite),
    canCorrect && button(t("Correct the record"), () => openCorrections()),
    moves.length > 0 && link(t("Review"), `/review${location.search}`),
    !turn && link(t("New game"), "/new"),
    link(t("Download"), `/download${location.search}`),
  );
}
