// The exported page: a player, with its position and its view kept in the address.

/** @import { ExportedGame } from "./frames.js" */
import { byId } from "./dom.js";
import { Player, placeOf, unpack } from "./player.js";
import { openSheet, wireSheets } from "./sheets.js";
import { drawStories } from "./stories.js";
import { Variations } from "./variations.js";

/** @type {ExportedGame} */
const game = JSON.parse(byId("game").textContent ?? "");
const player = new Player();
const { place: linked, view } = address();
let pending = 0;

wireSheets();
player.variations = new Variations(game.variations, unpack(game.variation_frames));
player.load({ ...game.show, view }, unpack(game.frames), game.start);
player.goTo(linked);
player.onChange = () => {
  // Browsers limit how often the address may change, but a new view must outlast any reload.
  clearTimeout(pending);
  const keep = () => history.replaceState(null, "", here());
  if (player.seat === address().view) pending = setTimeout(keep, 150);
  else keep();
  byId("link").setAttribute("href", here());
  if (document.querySelector("#story[open]")) tell();
  else document.querySelector("#stories")?.replaceChildren();
};
byId("link").setAttribute("href", here());
addEventListener("hashchange", () => {
  // A position alone leaves the view as it is.
  const { place, view } = address();
  if (location.hash.includes(",")) player.showView(view);
  // Back may lead to the address that the page was opened at, which names no position.
  if (!player.goTo(place) && !place) player.jump(game.start);
  history.replaceState(null, "", here());
});

if (player.graph) {
  byId("story").addEventListener("opened", tell);
  player.keys.r = () => openSheet("story");
  // A review opens with its story, unless it was asked for at a position.
  const told = game.stories.length && !hidesFuture();
  if (told && !linked && !game.start) openSheet("story");
}

/** Whether the reader has chosen a seat's view, which the page does not open on by itself. */
function hidesFuture() {
  return player.seat !== null && player.seat !== game.show.view;
}

function tell() {
  drawStories(game.stories, player, hidesFuture());
}

/** What the address asks for: `#PLACE`, `#PLACE,seat=K` or `#PLACE,all`. */
function address() {
  const [place, asked] = location.hash.slice(1).split(",");
  const view = game.show.views.find((seat) => viewName(seat) === asked);
  return { place, view: view === undefined ? game.show.view : view };
}

/** @param {number | null} seat */
function viewName(seat) {
  return seat === null ? "all" : `seat=${seat}`;
}

function here() {
  const view = player.seat === game.show.view ? "" : `,${viewName(player.seat)}`;
  return `#${placeOf(player.steps[player.index])}${view}`;
}
