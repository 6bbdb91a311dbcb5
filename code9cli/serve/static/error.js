// The screen for a page that the server refused.

import { byId, fill } from "../web/elements.js";
import { DATA, problemView } from "./client.js";

fill(byId("problem"), problemView(DATA));
