// The chart of the chances and the leads, and the review's findings.

const MISTAKE_HEADINGS = { "?!": t("Dubious"), "?": t("Mistakes"), "??": t("Blunders") };

const STRETCHED = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
const MIDDLE = { x1: 0, x2: 100, y1: 50, y2: 50 };

function setUpReview(game) {
  const known = game.line.filter((step) => step.chances);
  const hasChart = known.length > 1;
  const stale = game.review?.stale && html("p.outcome", {}, game.review.stale);
  byId("chances").hidden = !hasChart;
  byId("findings").hidden = !game.review;
  byId("chart").setAttribute("aria-valuemax", game.steps.length);
  fill(byId("chart"), hasChart && chart(game, known));
  fill(byId("balance"), hasChart && game.players.map(({ suit }) => html(`i.${suit}`)));
  fill(
    byId("findings"),
    game.review && [stale, scoreboard(game), dealWorth(game), turningPoint(game), reports(game)],
  );
}

const across = (game, step) => (100 * step.ply) / Math.max(1, game.steps.length);

// How far down the chart a seat's band has its foot, in percent. The first seat's is the lowest.
function bandFoot(game, step, seat) {
  const total = (players) => players.reduce((sum, { suit }) => sum + step.chances[suit], 0);
  return 100 - (100 * total(game.players.slice(0, seat))) / (total(game.players) || 1);
}

function placed(element, left, top) {
  Object.assign(element.style, { left: `${left}%`, top: `${top}%` });
  return element;
}

// One band for each player, as high as their chances. A mistake is a dot on the edge of its player's band.
function chart(game, known) {
  const edge = (seat) => known.map((step) => `${across(game, step)},${bandFoot(game, step, seat)}`);
  const bands = game.players.map(({ suit }, seat) =>
    svg("polygon", { class: suit, points: [...edge(seat), ...edge(seat + 1).reverse()].join(" ") }),
  );
  const borders = game.players
    .slice(1)
    .map((_, seat) => svg("polyline", { points: edge(seat + 1).join(" ") }));
  const even = game.players.length === 2 && svg("line", MIDDLE);
  const dots = game.mistakes
    .filter((step) => step.chances)
    .map((step) => {
      const seat = game.players.indexOf(game.playerOf[step.suit]);
      return placed(markLabel(step.mark), across(game, step), bandFoot(game, step, seat || 1));
    });
  const labels = game.players.map((player, seat) => bandLabel(game, known, player, seat));
  return html(
    "div",
    { "aria-hidden": true },
    html("div.layer", {}, svg("svg", STRETCHED, bands, even, borders), labels, dots),
    leadChart(game),
    html("i", { id: "pointer" }),
    html("i", { id: "cursor" }),
  );
}

// A line for each player, above the middle where they are ahead.
function leadChart(game) {
  const known = game.line.filter((step) => step.leads);
  if (known.length < 2) return null;
  const furthest = (most, step) => Math.max(most, ...Object.values(step.leads).map(Math.abs));
  const most = Math.ceil(known.reduce(furthest, 1));
  const lines = game.players.map(({ suit }) => {
    const points = known.map((step) => `${across(game, step)},${50 - (46 * step.leads[suit]) / most}`);
    return svg("polyline", { class: suit, points: points.join(" ") });
  });
  const scale = html("span.scale", {}, t("Lead, in turns"), ` ±${most}`);
  return html("div.layer.leads", {}, svg("svg", STRETCHED, svg("line", MIDDLE), lines), scale);
}

// The suit's sign, where its band has most room, so that colour is not all that tells the bands apart.
function bandLabel(game, known, { suit }, seat) {
  const reach = Math.ceil(known.length / 12);
  const spots = [...Array(17).keys()].map((index) => {
    const at = Math.round(((index + 2) / 20) * (known.length - 1));
    const shares = known.slice(Math.max(0, at - reach), at + reach + 1).map((step) => step.chances[suit]);
    return { step: known[at], room: Math.min(...shares) };
  });
  const most = Math.max(...spots.map((spot) => spot.room));
  const best = spots.filter((spot) => spot.room > most - 5);
  const { step } = best[best.length >> 1];
  const middle = (bandFoot(game, step, seat) + bandFoot(game, step, seat + 1)) / 2;
  return most >= 15 && placed(sign(suit), across(game, step), middle);
}

function drawChart(game, step) {
  if (byId("chances").hidden) return;
  byId("balance").classList.toggle("unknown", !step.chances);
  game.players.forEach(({ suit }, seat) => {
    if (step.chances) byId("balance").children[seat].style.flexGrow = step.chances[suit];
  });
  const at = onMainLine(step);
  const spoken = at.chances
    ? game.players.map(({ name, suit }) => `, ${name} ${at.chances[suit]}%`).join("")
    : "";
  byId("cursor").style.left = `${across(game, at)}%`;
  byId("chart").setAttribute("aria-valuenow", at.ply);
  byId("chart").setAttribute("aria-valuetext", t("Ply {ply}", { ply: at.ply }).join("") + spoken);
}

// What the chart says under the pointer, or nothing once that has left.
function pointAt(game, step) {
  byId("pointer").style.left = step ? `${across(game, step)}%` : "";
  const shares =
    step?.chances && game.players.map(({ suit }) => html("span", {}, sign(suit), ` ${step.chances[suit]}%`));
  fill(byId("reading"), step?.move && html("span", {}, `${step.number} `, moveLabel(step)), shares);
}

function scoreboard(game) {
  const heading = (content) => html("th", { scope: "col" }, content);
  const markHeading = (mark) => [
    html("span.spoken", {}, MISTAKE_HEADINGS[mark]),
    html("span", { "aria-hidden": true, title: MISTAKE_HEADINGS[mark] }, markLabel(mark)),
  ];
  const rows = game.players.map((player) => {
    const accuracy = game.review.accuracy[player.suit];
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, nameLabel(player)),
      html("td.accuracy", {}, accuracy === undefined ? "–" : `${accuracy}%`),
      MISTAKES.map((mark) => html("td", {}, mistakeCount(game, player, mark))),
    );
  });
  const headings = [t("Review"), t("Accuracy"), ...MISTAKES.map(markHeading)];
  return html("table", {}, html("tr", {}, headings.map(heading)), rows);
}

// Each press goes to the next of them.
function mistakeCount(game, player, mark) {
  const steps = game.mistakes.filter((step) => step.suit === player.suit && step.mark === mark);
  const onclick = () => go(steps.find((step) => step.ply > onMainLine(viewer.step).ply) ?? steps[0]);
  const label = `${t("{mistakes} by {name}", { mistakes: MISTAKE_HEADINGS[mark], name: player.name }).join("")}: ${steps.length}`;
  return steps.length
    ? html(`button.count.${MARKS[mark]}`, { onclick, "aria-label": label }, `${steps.length}`)
    : "0";
}

function dealWorth({ players, start: { chances }, tags }) {
  if (!chances) return null;
  const shares = players.map(({ name, suit }, seat) => [
    seat && ", ",
    t("{share}% to {name}", { share: chances[suit], name: isolated(name) }),
  ]);
  return html(
    "p",
    {},
    tags.Position
      ? t("The start gave {shares}.", { shares })
      : t("The deal alone gave {shares}.", { shares }),
  );
}

function turningPoint(game) {
  const step = game.line[game.review.turningPoint];
  if (!step) return null;
  // With three or four, it may be the winner's gain that tells, and not the mover's loss.
  const change = (suit) => Math.abs(step.chances[suit] - step.previous.chances[suit]);
  const winner = game.result.endsWith("wins") && game.result[0];
  const suit = winner && change(winner) > 2 * change(step.suit) ? winner : step.suit;
  const [before, after] = [step.previous, step].map(({ chances }) => chances[suit]);
  const move = html("button.move", { onclick: () => go(step) }, `${step.number} `, moveLabel(step));
  const name = isolated(game.playerOf[suit].name);
  return html(
    "p",
    {},
    t("Turning point: {move} took {name} from {before}% to {after}%.", { move, name, before, after }),
  );
}

const reports = (game) =>
  Object.entries(game.review.reports).map(([suit, report]) =>
    html("p.report", {}, nameLabel(game.playerOf[suit]), ": ", withCards(report)),
  );
