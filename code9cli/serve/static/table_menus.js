// The Table screen's dialogs: its menu, the seats, and the ways to mend a game.

import { html, nameLabel, t, withCards } from "../web/elements.js";
import { DATA, recall, remember } from "./client.js";
import { askFirst, askName, button, invitation, link, openSheet, select } from "./sheets.js";
import { act, ask, moveList, roundOf, send, show, table } from "./table_state.js";

export const invite = async () => openSheet(t("Scan to join from a phone"), await invitation(location.search));

// With no player, it takes any free seat.
function sitDown({ suit, name, isMine } = {}) {
  if (table.state.isClubTable && !isMine) return act("take", { suit });
  askName(t("What is your name?"), isMine ? name : recall("name", ""), t("Sit down"), (typed) => {
    remember("name", typed);
    return send("take", { suit, name: typed });
  });
}

// At a club's table each seat has its name already.
export function takeSeat() {
  const { players, isClubTable } = table.state;
  if (!isClubTable) return sitDown();
  const free = players.filter(({ isFree }) => isFree);
  const takeAll = async () => {
    for (const { suit } of free) await act("take", { suit });
  };
  openSheet(
    t("Who are you?"),
    free.map((player) => button(nameLabel(player), () => sitDown(player))),
    DATA.isHost && button(t("All play at this screen"), takeAll),
    DATA.isHost && !table.state.moves.length && link(t("Record a real game"), `/layout${location.search}&for=table`),
  );
}

function seatRow(player) {
  const { suit, level, isMine, isFree, isLentByMe } = player;
  const { isInCharge, isClubTable, players } = table.state;
  const isSeated = players.some((each) => each.isMine);
  const isOnlyPlayer = !isClubTable && players.every((each) => each.isMine || each.isFree || each.level);
  const canTake = isFree ? DATA.isHost || !isSeated || isOnlyPlayer : level && (isInCharge || isLentByMe);
  const canGive = isClubTable ? DATA.isHost : isMine || isInCharge || isLentByMe || (isFree && isSeated);
  const levels = { ...(!level && { 0: t("Give it to the computer") }), ...DATA.levels };
  const onLevel = ({ target }) => act("computer", { suit, level: Number(target.value) });
  const levelList = select(t("Level"), levels, level ?? 0, onLevel);
  const actions = [
    isMine && !isClubTable && button(t("Rename"), () => sitDown(player)),
    canTake && button(t("Take this seat"), () => sitDown(player)),
    DATA.hasGuests && !level && !isFree && (isMine || DATA.isHost) && button(t("Free the seat"), () => act("free", { suit })),
    canGive && levelList,
  ];
  return html("div.seat.stack", {}, html("strong", {}, nameLabel(player)), html("div.row", {}, actions));
}

function resign() {
  const mine = table.state.players.filter(({ isMine }) => isMine);
  const confirm = ({ suit, name }) =>
    askFirst(t("Resign"), t("{name} gives up, and the game ends.", { name }), t("Yes, resign"), () => act("resign", { suit }));
  if (mine.length === 1) confirm(mine[0]);
  else openSheet(t("Who resigns?"), mine.map((player) => button(nameLabel(player), () => confirm(player))));
}

function offerDraw() {
  askFirst(t("Offer a draw"), t("If everyone agrees, the game ends with no winner."), t("Offer a draw"), () => act("draw"));
}

export const openMoves = () => openSheet(t("Moves"), moveList());

// `refused` is a tap, such as "e6-d6", for a move that was made on the real table. An earlier slip may be to blame.
export async function openMending(refused) {
  const slips = refused ? await ask("slips", { tap: refused }).catch(() => []) : [];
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
  const { players, turn, isInCharge, moves, score } = table.state;
  const isPlaying = turn && players.some(({ isMine }) => isMine);
  openSheet(
    t("This game"),
    score && html("p", {}, score),
    html("div.row.actions", {}, isPlaying && [button(t("Offer a draw"), offerDraw), button(t("Resign"), resign, "danger")]),
    turn && button(t("Players and level"), () => openSheet(t("Players"), players.map(seatRow))),
    DATA.hasGuests && button(t("Invite a phone"), invite),
    isInCharge && button(t("Mend a slip"), () => openMending()),
    moves.length > 0 && link(t("Review"), `/review${location.search}`),
    !turn && link(t("New game"), "/new"),
    link(t("Download"), `/download${location.search}`),
  );
}
