// The review's opening: what decided each round, with its moments as ways into the game.

/** @import { PageStory } from "./frames.js" */
/** @import { Player } from "./player.js" */
import { withCards } from "./cards.js";
import { button, byId, fill, icon, make, words } from "./dom.js";
import { closeSheets } from "./sheets.js";

/**
 * Tell the stories that the player's view may read, with that of the round on show in sight.
 * @param {PageStory[]} stories
 * @param {Player} player
 * @param {boolean} hidesFuture
 */
export function drawStories(stories, player, hidesFuture) {
  const own = stories.filter((story) => player.seat === null || player.seat === story.seat);
  const readable = hidesFuture ? own.flatMap((story) => soFar(story, player)) : own;
  const sections = readable.map(({ round, parts }) => {
    const lines = parts.map(({ kind, title, text, index }) => {
      const heading =
        kind === "cause" ? `${fill(words.round, { number: round })} · ${title}` : title;
      const told = make("span", "", make("b", "", ...withCards(heading)), " ", ...withCards(text));
      if (index === null) return make("p", kind, told);
      const go = () => {
        closeSheets();
        player.foresee(index);
      };
      return button(kind, go, told, icon("move"));
    });
    return make("section", "story", ...lines);
  });
  const none = hidesFuture ? [words.storyLater] : sections.length ? [] : [words.noStory];
  byId("stories").replaceChildren(...sections, ...none.map((text) => make("p", "", text)));
  const shown = player.steps[player.index].round;
  sections[readable.findIndex((story) => story.round === shown)]?.scrollIntoView();
}

/**
 * The parts of a story that tell of no later move, since those name cards still to be drawn.
 * @param {PageStory} story
 * @param {Player} player
 */
function soFar(story, player) {
  const end = player.steps.findIndex((step) => step.round === story.round && step.ending);
  const over = end >= 0 && end <= player.index;
  const parts = story.parts.filter(({ index }) => over || (index ?? Infinity) <= player.index);
  return parts.length ? [{ ...story, parts }] : [];
}
