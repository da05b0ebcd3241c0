"use strict";
// Shows the positions that the page carries. It knows no rules, and writes text only as text.
const $ = (id) => document.getElementById(id);
const game = JSON.parse($("game").textContent);
const words = JSON.parse($("words").textContent);
const positions = game.positions.map((row) => Object.fromEntries(game.fields.map((field, at) => [field, game.values[row[at]]])));
const last = positions.length - 1;
let index = 0;
let timer = null;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, key) => values[key]);
const sign = (suit) => game.suits[suit] + "\ufe0e";
const back = () => make("div", "card back");

function face(card) {
  const suit = card % 4;
  const corner = make("b", "", `${game.ranks[card >> 2]}\n${sign(suit)}`);
  const element = make("div", "card", corner, make("i", "", sign(suit)));
  element.classList.toggle("red", suit === 1 || suit === 2);
  element.classList.toggle("trump", suit === positions[index].stock[2]);
  return element;
}

function seat(position, number) {
  const hand = position.hands[number];
  const count = hand.length ?? hand;
  const open = $("view").value === "" || Number($("view").value) === number;
  const cards = open ? hand.map(face) : Array.from({ length: count }, back);
  const detail = [position.roles[number], count].filter(Boolean).join(" · ");
  return make("div", position.turn === number ? "seat turn" : "seat",
    make("div", "name", make("b", "", game.players[number]), " ", make("span", "", detail)),
    make("div", open ? "hand" : "hand down", ...cards.map((card) => make("div", "", card))));
}

// A grade names cards of the seat that moved, so another seat's view leaves it out.
const isPrivate = (position) => $("view").value !== "" && position.by !== Number($("view").value);

function drawGraph(number) {
  const curve = game.curves[number].map((chance) => 100 - (chance ?? 50));
  const marks = (test, mark) => positions.map((each, at) => (test(each) ? mark(at) : "")).join("");
  const paths = {
    area: `M0 100${curve.map((y, at) => `L${at} ${y}`).join("")}V100`,
    grid: `M0 50H${last}${marks((each) => !each.at[1], (at) => `M${at} 0V100`)}`,
    errors: marks((each) => each.error && each.by === number, (at) => `M${at} ${curve[at]}h.01`),
    cursor: `M${index} 0V100`,
  };
  $("graph").setAttribute("viewBox", `0 0 ${last || 1} 100`);
  for (const [name, path] of Object.entries(paths)) $("graph").querySelector(`.${name}`).setAttribute("d", path);
  $("graph").onclick = (event) => seek(Math.round((last * event.offsetX) / $("graph").clientWidth));
  positions.forEach((each, at) => $("log").children[at].classList.toggle("private", isPrivate(each)));
}

function draw() {
  const position = positions[index];
  const [left, turned, trump, beaten] = position.stock;
  const near = $("view").value === "" ? game.near : Number($("view").value);
  const seats = game.players.map((_, at) => seat(position, (near + at) % game.players.length));
  $("near").replaceChildren(seats[0]);
  $("others").replaceChildren(...seats.slice(1));
  $("others").className = seats.length > 2 ? "crowd" : "";
  $("stock").replaceChildren(...(left ? [face(turned)] : []), ...(left > 1 ? [back()] : []));
  $("left").textContent = `${left}\n${fill(words.trump, { suit: sign(trump) })}`;
  $("discard").replaceChildren(...(beaten ? [back()] : []));
  $("beaten").textContent = `${beaten}\n${words.beaten}`;
  $("bout").replaceChildren(...position.table.map((pair) => make("div", "pair", ...pair.filter(Boolean).map(face))));
  $("bout").classList.toggle("gone", Boolean(position.rest) && position.turn !== null);
  $("bout").classList.toggle("many", position.table.length > 4);
  $("say").textContent = position.say;
  $("score").textContent = `${fill(words.round, { number: position.at[0] })} · ${position.score}`;
  $("slider").value = index;
  $("link").textContent = fill(words.move, { number: position.n, total: positions[last].n });
  $("link").hash = place(position);
  $("play").textContent = timer ? "❚❚" : "▶\ufe0e";
  if ($("graph")) drawGraph(near);
  const log = $("log");
  log.querySelector(".now")?.classList.remove("now");
  log.children[index].classList.add("now");
  log.scrollTop = log.children[index].offsetTop - log.clientHeight / 2;
}

const place = (position) => (position.at[1] || !position.n ? `${position.n}` : position.at.join(":"));

function find(text) {
  return positions.findIndex((each) => place(each) === text || each.at.join(":") === text);
}

function seek(target) {
  index = Math.min(Math.max(target, 0), last);
  draw();
  clearTimeout(seek.pending); // Browsers limit how often the address may change.
  seek.pending = setTimeout(() => history.replaceState(null, "", `#${place(positions[index])}`), 150);
}

function skip(step, stops) {
  let target = index + step;
  while (positions[target] && !stops(positions[target])) target += step;
  seek(target);
}

function autoplay(on) {
  clearInterval(timer);
  timer = on ? setInterval(() => (index < last ? seek(index + 1) : autoplay(false)), 800 / $("speed").value) : null;
  draw();
}

function turn(select, step, wrap) {
  const count = select.options.length;
  const next = select.selectedIndex + step;
  select.selectedIndex = wrap ? next % count : Math.min(Math.max(next, 0), count - 1);
  autoplay(Boolean(timer));
}

function goTo(text) {
  if (find(text) >= 0) seek(find(text));
}

const keys = {
  ArrowLeft: () => seek(index - 1),
  ArrowRight: () => seek(index + 1),
  "[": () => skip(-1, (each) => each.rest),
  "]": () => skip(1, (each) => each.rest),
  PageUp: () => skip(-1, (each) => !each.at[1]),
  PageDown: () => skip(1, (each) => !each.at[1]),
  Home: () => seek(0),
  End: () => seek(last),
  " ": () => { if (index === last) index = 0; autoplay(!timer); },
  "+": () => turn($("speed"), 1),
  "-": () => turn($("speed"), -1),
  m: () => $("graph") && skip(1, (each) => each.error && !isPrivate(each)),
  M: () => $("graph") && skip(-1, (each) => each.error && !isPrivate(each)),
  v: () => turn($("view"), 1, true),
  g: () => goTo(prompt(fill(words.go, { last: positions[last].n }))?.trim()),
};
Object.assign(keys, { "=": keys["+"], "х": keys["["], "ъ": keys["]"], "м": keys.v, "п": keys.g, "ь": keys.m, "Ь": keys.M });

function logLine([kind, text], number) {
  const parts = text.split(/((?:10|\p{L}|\d)?[♦♥])/u);
  const line = make("p", kind, ...parts.map((part, at) => (at % 2 ? make("span", "red", part) : part)));
  line.dataset.number = number;
  return line;
}

positions.forEach((position, at) => {
  const step = make("div", "step", ...position.log.map((entry) => logLine(entry, position.n)));
  step.onclick = () => seek(at);
  $("log").append(step);
});
for (const button of document.querySelectorAll("button")) button.onclick = keys[button.dataset.key];
addEventListener("keydown", (event) => {
  if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
addEventListener("hashchange", () => goTo(location.hash.slice(1)));
$("slider").max = last;
$("slider").oninput = () => seek(Number($("slider").value));
$("view").value = game.view ?? "";
$("view").onchange = $("speed").onchange = () => autoplay(Boolean(timer));
index = find(location.hash.slice(1)) >= 0 ? find(location.hash.slice(1)) : game.start;
draw();
