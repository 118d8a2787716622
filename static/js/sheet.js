// What the pages beside the game add to page.js. The player's first load does without it.
import "./page.js";

if (document.querySelector("[data-banner]")) import("./banner.js");
if (document.querySelector("#new-race")) import("./planning.js");
