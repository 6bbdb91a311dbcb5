// Keeps the wall up to date. While the server is away, it says so, and goes on showing what it has.

import { byId, fill, t } from "../web/elements.js";
import { fitWall } from "../web/wall_layout.js";
import { follow } from "./club_client.js";

function draw({ html }) {
  // The server has escaped every name, and the page's policy runs no script from it in any case.
  byId("live").innerHTML = html;
  fitWall();
}

const showProblem = (error) => fill(byId("problem"), error && `${error.message} ${t("This page may be out of date.")}`);

byId("back").search = location.search;
byId("print").addEventListener("click", () => print());
follow("/api/club/wall", draw, showProblem);
