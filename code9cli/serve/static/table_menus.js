// The Table screen's dialogs: its menu, the seats, and the ways to mend a game.

import { html, nameLabel, t, withCards } from "../web/elements.js";
import { DATA, recall, remember } from "./client.js";
import { askFirst, button, invitation, link, nameField, openSheet, select } from "./sheets.js";
import { act, ask, moveList, roundOf, show, table } from "./table_state.js";

export const invite = async () => openSheet(t("Scan to join from a phone"), await invitation(location.search));

export function takeSeat({ suit, name, isMine }) {
  const field = nameField(t("Name"), isMine ? name : recall("name", ""), DATA.longestName);
  const onsubmit = (event) => {
    event.preventDefault();
    remember("name", field.value);
    act("take", { suit, name: field.value });
  };
  openSheet(t("What is your name?"), html("form.row", { onsubmit }, field, html("button.button.primary", {}, t("Sit down"))));
}

function seatRow(player) {
  const { suit, level, isMine, isFree } = player;
  const { isInCharge, turn, players } = table.state;
  const canTake = isFree ? DATA.isHost || !players.some((each) => each.isMine) : level && isInCharge;
  const levels = { ...(!level && { 0: t("Give it to the computer") }), ...DATA.levels };
  const onLevel = ({ target }) => act("computer", { suit, level: Number(target.value) });
  const levelList = select(t("Level"), levels, level ?? 0, onLevel);
  const actions = [
    isMine && button(t("Rename"), () => takeSeat(player)),
    canTake && button(t("Take this seat"), () => takeSeat(player)),
    DATA.hasGuests && !level && !isFree && (isMine || DATA.isHost) && button(t("Free the seat"), () => act("free", { suit })),
    turn && (isMine || isInCharge) && levelList,
  ];
  return html("div.seat.stack", {}, html("strong", {}, nameLabel(player)), html("div.row", {}, actions));
}

function resign() {
  const { players, turn } = table.state;
  const mine = players.filter(({ isMine }) => isMine);
  const { suit, name } = mine.find((player) => player.suit === turn) ?? mine[0];
  const question = t("{name} gives up, and the game ends.", { name });
  askFirst(t("Resign"), question, t("Yes, resign"), () => act("resign", { suit }));
}

function offerDraw() {
  askFirst(t("Offer a draw"), t("If everyone agrees, the game ends with no winner."), t("Offer a draw"), () => act("draw"));
}

export const openMoves = () => openSheet(t("Moves"), moveList());

// `refused` is an illegal move that was made on the real table. An earlier slip may be to blame.
export async function openMending(refused) {
  const slips = refused ? await ask("slips", { move: refused }).catch(() => []) : [];
  const repairs = slips.map(({ ply, move }) => {
    const text = t("In round {round} it was {move}, not {old}", { round: roundOf(ply), move, old: table.state.moves[ply - 1] });
    return button(html("span", {}, withCards(text)), () => act("replace", { ply, move }), "primary");
  });
  openSheet(
    t("Mend a slip"),
    repairs,
    button(t("Change an earlier move"), openMoves),
    button(t("Swap two cards of the layout"), () => show({ swapping: true })),
    table.state.turn && link(t("Set the cards as they lie"), `/layout${location.search}`),
  );
}

export function openMenu() {
  const { players, turn, isInCharge, moves } = table.state;
  const isPlaying = turn && players.some(({ isMine }) => isMine);
  openSheet(
    t("This game"),
    html("div.row.actions", {}, isPlaying && [button(t("Offer a draw"), offerDraw), button(t("Resign"), resign, "danger")]),
    button(t("Players and level"), () => openSheet(t("Players"), players.map(seatRow))),
    DATA.hasGuests && button(t("Invite a phone"), invite),
    isInCharge && button(t("Mend a slip"), () => openMending()),
    moves.length > 0 && link(t("Review"), `/review${location.search}`),
    link(t("Download"), `/download${location.search}`),
  );
}
