// One program, so that the browser is started once.

import "./page.mjs";
import "./puzzle.mjs";
import "./data-set.mjs";
import "./cover.mjs";
import "./generate.mjs";
