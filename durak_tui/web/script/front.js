// The front page of a server: a form that opens a table, and a field for the code of one.

/** @import { FromHost, Presets } from "./frames.js" */
import { byId, words } from "./dom.js";
import { openSocket, PROTOCOL, whyNoSocket } from "./line.js";
import { closeSheets } from "./sheets.js";
import { dashed, remember, store, stored } from "./store.js";

/** @type {Presets} */
const presets = JSON.parse(byId("presets").textContent ?? "");
const form = byId("plan", HTMLFormElement);
const options = [...form.querySelectorAll("select")].filter((select) => select.dataset.option);
const seats = [...byId("seats").querySelectorAll("select")];

/** @param {string} name */
const radios = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));
const players = () => Number(radios("players").value);

/** @type {Record<string, string>} What the player has chosen, by the name of its field. */
const chosen = stored().plan;

/** Set every option as the chosen preset has it, but for those that the player has chosen. */
function applyPreset() {
  const preset = presets[radios("preset").value];
  for (const select of options) {
    if (select.name !== "target")
      select.value = chosen[select.name] ?? JSON.stringify(preset.rules[select.name]);
  }
  if (!preset.players.includes(players())) radios("players").value = String(preset.players[0]);
}

function fitPreset() {
  if (presets[radios("preset").value].players.includes(players())) return;
  radios("preset").value =
    Object.keys(presets).find((name) => presets[name].players.includes(players())) ?? "";
  applyPreset();
}

function describe() {
  seats.forEach((select, at) => {
    select.closest("label")?.toggleAttribute("hidden", at + 1 >= players());
  });
  for (const select of form.querySelectorAll("select")) {
    const meaning = select.closest("label")?.querySelector("small");
    if (meaning) meaning.textContent = select.selectedOptions[0].dataset.meaning ?? "";
  }
  const usual = presets[radios("preset").value].rules;
  const own = options.filter(
    ({ name, value }) => name !== "target" && value !== JSON.stringify(usual[name]),
  );
  byId("own-rules").textContent = own.length ? ` (${own.length})` : "";
  byId("plan-problem").textContent = "";
}

/** @param {string} id A check box, which only a member has. */
const ticked = (id) => Boolean(stored().member) && byId(id, HTMLInputElement).checked;

/** @param {string} name Fill in the form for a game with this member. */
export function challenge(name) {
  closeSheets();
  byId("planning", HTMLDetailsElement).open = true;
  byId("opponent", HTMLInputElement).value = name;
  byId("opponent").scrollIntoView();
  if (!name) byId("opponent").focus();
}

function plan() {
  return {
    name: byId("own-name", HTMLInputElement).value.trim(),
    rules: Object.fromEntries(options.map((select) => [select.name, JSON.parse(select.value)])),
    seats: [
      ticked("organising") ? "friend" : "human",
      ...seats.slice(0, players() - 1).map((select) => select.value),
    ],
    clock: JSON.parse(byId("clock", HTMLSelectElement).value),
  };
}

/**
 * @param {HTMLButtonElement} submit
 * @param {HTMLElement} problems
 * @param {{plan: ReturnType<typeof plan>, deal?: boolean, listed?: boolean, challenge?: string}} table
 */
function openTable(submit, problems, table) {
  const socket = openSocket();
  let problem = "";
  submit.disabled = true;
  if (table.plan.name !== words.you) store({ name: table.plan.name });
  const member = stored().member || undefined;
  const language = document.documentElement.lang;
  socket.onopen = () =>
    socket.send(JSON.stringify({ type: "open", protocol: PROTOCOL, ...table, member, language }));
  socket.onmessage = ({ data }) => {
    /** @type {FromHost} */
    const message = JSON.parse(data);
    if (message.type === "refused") problem = message.text;
    if (message.type !== "opened") return;
    socket.onclose = null;
    remember("seats", message.code, message.secret);
    submit.disabled = false;
    location.hash = dashed(message.code);
  };
  socket.onclose = async () => {
    problems.textContent = problem || (await whyNoSocket()) || words.unreachable;
    submit.disabled = false;
  };
}

byId("own-name", HTMLInputElement).value = stored().name;
form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
  const { name, value } = target;
  // A rule that is put back follows the preset again.
  if (value === JSON.stringify(presets[radios("preset").value].rules[name]) && name !== "target")
    delete chosen[name];
  else if (name) chosen[name] = value;
  if (name === "preset") applyPreset();
  if (name === "players") fitPreset();
  Object.assign(chosen, { preset: radios("preset").value, players: String(players()) });
  store({ plan: chosen });
  describe();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const opponent = stored().member && byId("opponent", HTMLInputElement).value.trim();
  const table = { plan: plan(), listed: ticked("listed"), challenge: opponent || undefined };
  openTable(byId("open", HTMLButtonElement), byId("plan-problem"), table);
});
byId("new-challenge").addEventListener("click", () => challenge(""));
const level = byId("bot-level", HTMLSelectElement);
level.value = stored().plan.bot ?? level.value;
byId("play-bot").addEventListener("click", () => {
  store({ plan: Object.assign(chosen, { bot: level.value }) });
  const name = plan().name || stored().name || words.you;
  const [rules, seats] = [{ target: 1 }, ["human", level.value]];
  const table = { plan: { name, rules, seats, clock: null }, deal: true };
  openTable(byId("play-bot", HTMLButtonElement), byId("bot-problem"), table);
});
for (const [name, value] of Object.entries(chosen)) {
  if (form.elements.namedItem(name)) radios(name).value = value;
}
applyPreset();
describe();
