// The members on the Club screen: adding a list of names, and what can be done for each one.
//
// `send(action, body)` makes a change, and is rejected if the server refuses it.

import { fill, html, isolated, t } from "../web/elements.js";
import { DATA, api, problemView } from "./client.js";
import { askToRename, showInSheet } from "./renaming.js";
import { askFirst, button, closeSheet, link, nameField, openSheet } from "./sheets.js";

function foundName({ name, isMember, hasLeft }) {
  const remark = hasLeft ? t("had left, and comes back") : isMember && t("already a member");
  return html("li", {}, isolated(name), remark && html("span.faint", {}, " · ", remark));
}

// Shows the names that were found in the field, and adds them after a yes. The text stays until then.
export async function addNames(field, send, column = null) {
  let found;
  try {
    found = await api("/api/club/names", { text: field.value, column });
  } catch (error) {
    if (!error.columns) throw error;
    const choose = (heading) => () => addNames(field, send, heading).catch(showInSheet);
    const buttons = error.columns.map(([heading, sample]) => button([isolated(heading), ": ", isolated(sample)], choose(heading)));
    return openSheet(t("Which column has the names?"), buttons);
  }
  const { people, remarks } = found;
  if (!people.length && !remarks.length) return field.focus();
  const add = () =>
    send("add", people).then(() => {
      field.value = "";
      closeSheet();
    }, showInSheet);
  askAboutSlips(people, () =>
    openSheet(
      t("Names found: {number}", { number: people.length }),
      html("ol.found", {}, people.map(foundName)),
      remarks.map((remark) => html("p.faint", {}, remark)),
      people.length > 0 && button(t("Yes, add them"), add, "primary"),
    ),
  );
}

// Asks about each new name that is one slip away from a member's.
function askAboutSlips(people, then) {
  const person = people.find(({ near }) => near);
  if (!person) return then();
  const answer = (changes) => () => {
    Object.assign(person, changes, { near: null });
    askAboutSlips(people, then);
  };
  openSheet(
    t("Is {name} the same as {member}?", { name: person.name, member: person.near }),
    button(t("Yes, it is {name}", { name: person.near }), answer({ name: person.near, isMember: true }), "primary"),
    button(t("No, {name} is new", { name: person.name }), answer({})),
  );
}

async function showPractice(name) {
  const body = html("div.stack", { role: "status" }, `${t("Reviewing the games")}…`);
  const query = new URLSearchParams({ name });
  openSheet(name, body);
  try {
    const { advice, puzzles } = await api(`/api/club/practice?${query}`);
    const links = [link(t("Homework, to solve or print"), `/club/homework?${query}`, "primary"), link(t("The same, printed with answers"), `/club/homework?${query}&answers`)];
    fill(body, html("p", {}, advice), puzzles > 0 && links);
  } catch (error) {
    fill(body, problemView(error));
  }
}

function showMember({ name, isActive, group, hasPlayed }, send) {
  const change = (changes) => send("member", { name, ...changes }).then(closeSheet, showInSheet);
  const remove = () => send("remove", { name }).catch((error) => openSheet(name, problemView(error)));
  const field = nameField(t("Group"), group, DATA.longestName);
  const onsubmit = (event) => {
    event.preventDefault();
    change({ group: field.value });
  };
  openSheet(
    name,
    button(t("What to practise"), () => showPractice(name)),
    button(t("Rename"), () => askToRename(name, (body) => send("rename", body))),
    button(isActive ? t("Has left the club") : t("Is back in the club"), () => change({ is_active: !isActive })),
    !hasPlayed && button(t("Remove"), () => askFirst(name, t("This name will be deleted from the members."), t("Yes, remove"), remove), "danger"),
    html("p.faint", {}, t("People of one group, such as brothers and sisters, are seated apart.")),
    html("form.row", { onsubmit }, field, html("button.button", {}, t("Set group"))),
  );
}

export function membersPart(members, send) {
  const list = (isActive) =>
    members
      .filter((member) => member.isActive === isActive)
      .map((member) => button([isolated(member.name), member.group && html("small.faint", {}, isolated(member.group))], () => showMember(member, send)));
  const [active, retired] = [list(true), list(false)];
  return [
    active.length > 0 && [html("h2", {}, t("Members")), html("p.faint", {}, t("Tap a name for homework, to correct it, or when someone leaves.")), html("div.names", {}, active)],
    retired.length > 0 && [html("h2", {}, t("Have left")), html("div.names", {}, retired)],
  ];
}
