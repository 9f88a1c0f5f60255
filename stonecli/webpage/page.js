// Shows the steps that steps.py has worked out. It knows no rules, and sets text only as text.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const DEEPEST_INDENT = 4;
const ADDRESS_DELAY = 300; // ms. A browser stops following links if the address changes too often

let number = 0; // of the game on show, from 1
let game = null;
let current = 0; // the index of the step on show
let buttons = []; // in the list of turns, by step
let timer = null; // while autoplay runs
let addressTimer = null;

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className, dir: "auto" });
}

function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

// Finding the way among the steps.

const depthOf = (index) => game.steps[index].depth ?? 0;

function pathTo(index) {
  const path = [];
  for (let at = index; at !== undefined; at = game.steps[at].after) path.push(game.steps[at]);
  return path.reverse();
}

/** The step that goes on from this one in the same line, or -1. */
function following(index) {
  return game.next[index] ?? -1;
}

function endOfLine(index) {
  while (following(index) >= 0) index = following(index);
  return index;
}

/** The first step of the next variation that replaces this turn or, at a line's end, follows it. */
function nextVariation() {
  const { after } = game.steps[current];
  const from = (start) => game.steps.findIndex(
    (step, at) => at > current && step.after === start && depthOf(at) > 0 && at !== following(start),
  );
  const replacing = current ? from(after) : -1;
  return replacing >= 0 || following(current) >= 0 ? replacing : from(current);
}

/** The turn that this variation replaces. */
function wayOut() {
  let first = current;
  while (first && following(game.steps[first].after) === first) first = game.steps[first].after;
  if (!first) return current;
  const { after } = game.steps[first];
  return following(after) >= 0 ? following(after) : after;
}

// Drawing.

function drawBoard(path, step) {
  const owners = {};
  for (const each of path) Object.assign(owners, each.changes);
  const stones = Object.entries(owners).filter(([, owner]) => owner);
  const last = step.turn ? step.last ?? Object.keys(step.changes) : [];
  const piece = (name, point) => {
    const [x, y] = point ? data.boards[game.board].places[point] : [0, 0];
    return svgElement("use", { href: `#b${game.board}-${name}`, x, y });
  };
  const marks = (name) => (step[name] ?? []).map((point) => piece(name, point));
  byId("board").replaceChildren(
    piece("empty"),
    ...marks("line"),
    ...marks("taken"),
    ...stones.map(([at, owner]) => piece(`${last.includes(at) ? "last" : "stone"}-${owner}`, at)),
    ...marks("marked"),
  );
  byId("board").setAttribute("viewBox", `0 0 ${data.boards[game.board].size.join(" ")}`);
  byId("board").setAttribute("aria-label", `The board after turn ${step.turn}`);
  byId("stones").replaceChildren(...game.players.map((player, index) => {
    const own = stones.filter(([, owner]) => owner === index + 1).map(([point]) => point);
    return element("p", `${player}: ${own.sort().join(", ") || "none"}`);
  }));
}

function drawPlayers(path) {
  const captures = path.findLast((each) => each.captures)?.captures ?? [];
  byId("players").replaceChildren(...game.players.map((player, index) => {
    const piece = `b${game.board}-stone-${index + 1}`;
    const { x, y, width, height } = byId(piece).getBBox();
    const stone = svgElement("svg", { viewBox: `${x} ${y} ${width} ${height}`, "aria-hidden": true });
    stone.append(svgElement("use", { href: `#${piece}` }));
    const item = document.createElement("li");
    item.append(stone, element("bdi", player), element("small", captures[index] ?? ""));
    return item;
  }));
}

function drawStatus(step) {
  const where = `Turn ${step.turn}${step.depth ? ", in a variation" : ""}`;
  const did = step.did ?? `played ${step.name}`;
  const headline = step.turn ? `${where}: ${game.players[step.by - 1]} ${did}` : "The start";
  const paragraphs = (texts = [], kind = "") => texts.map((text) => element("p", text, kind));
  const faultToCome = !current && following(0) >= 0 && game.steps[endOfLine(0)].faults.length;
  byId("status").replaceChildren(
    ...paragraphs(game.board === null ? [] : [headline], "turn"),
    ...paragraphs(step.intro),
    ...paragraphs(step.comments),
    ...paragraphs(step.ending?.slice(0, 1), "ending"),
    ...paragraphs(step.ending?.slice(1)),
    ...paragraphs(faultToCome ? ["This record has a fault, at its end."] : step.faults, "fault"),
  );
}

/** A block for each run of one line's turns. They are indented, since nesting has no limit. */
function drawMoves() {
  const blocks = document.createDocumentFragment();
  let block = null;
  buttons = game.steps.map((step, index) => {
    if (!index) return null;
    if (!block || step.after !== index - 1 || depthOf(index) !== depthOf(index - 1)) {
      block = blocks.appendChild(element("div", "", step.depth ? "variation" : ""));
      block.dir = "ltr";
      block.style.marginLeft = `${Math.min(depthOf(index), DEEPEST_INDENT) * 0.8}rem`;
    }
    const button = Object.assign(element("button"), { tabIndex: -1, onclick: () => goTo(index) });
    button.append(element("small", step.turn), ` ${step.name}`);
    if (step.depth) button.ariaLabel = `${step.turn} ${step.name}, in a variation`;
    const asides = (texts = []) => texts.map((text) => element("i", text));
    block.append(...asides(step.intro), button, ...asides(step.comments));
    return button;
  });
  byId("moves").replaceChildren(blocks);
  byId("moves").hidden = game.steps.length < 2;
}

function markMove(before) {
  const list = byId("moves");
  const [old, button] = [buttons[before || 1], buttons[current || 1]];
  if (!button) return;
  old.removeAttribute("aria-current");
  old.tabIndex = -1;
  button.tabIndex = 0; // the list is one stop for Tab, and the arrow keys move within it
  if (current) button.setAttribute("aria-current", "step");
  if (list.contains(document.activeElement)) button.focus({ preventScroll: true });
  // Not scrollIntoView, which on a phone would scroll the board out of sight.
  list.scrollTop = button.offsetTop - list.clientHeight / 2;
}

function show(index) {
  const [before, step, path] = [current, game.steps[index], pathTo(index)];
  current = index;
  if (game.board !== null) drawBoard(path, step);
  drawPlayers(path);
  drawStatus(step);
  markMove(before);
  for (const id of ["start", "back"]) byId(id).ariaDisabled = !index;
  for (const id of ["forward", "end"]) byId(id).ariaDisabled = following(index) < 0;
  byId("link").href = `#game-${number}-${step.depth ? `variation-${index}` : `turn-${step.turn}`}`;
}

// What the reader can do.

function goTo(index) {
  stop();
  if (index >= 0) show(index);
  addressTimer = setTimeout(updateAddress, ADDRESS_DELAY);
}

function updateAddress() {
  try {
    history.replaceState(null, "", byId("link").hash);
  } catch {
    // A mail program's frame may forbid it. The link to this turn still works.
  }
}

function stop() {
  clearTimeout(addressTimer);
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function toggleAutoplay() {
  if (timer) return goTo(current);
  show(following(current) >= 0 ? following(current) : 0);
  byId("play").textContent = "Stop";
  const advance = () => {
    if (following(current) >= 0) show(following(current));
    if (following(current) < 0) goTo(current);
  };
  timer = setInterval(advance, 1000 / data.speed);
}

const ACTIONS = {
  start: () => goTo(0),
  back: () => goTo(game.steps[current].after),
  play: toggleAutoplay,
  forward: () => goTo(following(current)),
  end: () => goTo(endOfLine(current)),
};
const KEYS = {
  Home: ACTIONS.start,
  ArrowLeft: ACTIONS.back,
  " ": ACTIONS.play,
  ArrowRight: ACTIONS.forward,
  End: ACTIONS.end,
  ArrowDown: () => goTo(nextVariation()),
  ArrowUp: () => goTo(wayOut()),
};

function onKey(event) {
  if (!game || !Object.hasOwn(KEYS, event.key)) return;
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // These keys keep their usual meaning wherever they would otherwise do nothing, or two things.
  if (event.key === " " && event.target.closest("button, summary")) return;
  if (event.key === "ArrowDown" && nextVariation() < 0) return;
  if (event.key === "ArrowUp" && !depthOf(current)) return;
  event.preventDefault();
  KEYS[event.key]();
}

function search() {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain(byId("search").value).replace(/round\s+/g, "round_").split(/\s+/);
  const items = [...document.querySelectorAll(".games li")];
  for (const item of items) {
    const text = plain(item.textContent).replace(/round /g, "round_");
    // "round 1" must not find round 12, nor every game of 1-0.
    const has = (word) => text.includes(/^round_\d+$/.test(word) ? `${word},` : word);
    item.hidden = !words.every(has);
  }
  const found = items.filter((item) => !item.hidden).length;
  byId("found").textContent = found < items.length ? `${found} of ${items.length}` : "";
}

// Which game is on show.

function openGame(wanted) {
  [number, game, current] = [wanted, data.games[wanted - 1], 0];
  game.next = [];
  game.steps.forEach((step, index) => {
    if (index && depthOf(index) === depthOf(step.after)) game.next[step.after] = index;
  });
  const article = byId(`game-${number}`);
  byId("viewer-heading").replaceChildren(...article.querySelector("h2").cloneNode(true).childNodes);
  byId("about").textContent = article.querySelector(".about").textContent;
  document.querySelector(".table").hidden = game.board === null;
  for (const [id, other] of [["previous-game", number - 1], ["next-game", number + 1]]) {
    byId(id)?.toggleAttribute("href", false);
    if (data.games[other - 1]) byId(id).href = `#game-${other}`;
  }
  drawMoves();
}

function followAddress(event) {
  const [, named, kind, place] = location.hash.match(/^#game-(\d+)(?:-(turn|variation)-(\d+))?$/) ?? [];
  const isAlone = data.games.length === 1;
  const wanted = data.games[named - 1] ? Number(named) : Number(isAlone);
  const left = number;
  stop();
  byId("viewer").hidden = !wanted;
  if (!isAlone) byId("overview").hidden = Boolean(wanted);
  if (!wanted) {
    [number, game] = [0, null];
    document.querySelector(`.games a[href="#game-${left}"]`)?.focus();
    return;
  }
  if (wanted !== left) openGame(wanted);
  const turn = kind ? Number(place) : data.firstTurn;
  const index = kind === "variation"
    ? Number(place)
    : game.steps.findLastIndex((step) => !step.depth && step.turn <= turn);
  show(game.steps[index] ? index : 0);
  if (event && wanted !== left) {
    scrollTo(0, 0);
    byId("viewer-heading").focus();
  }
}

document.documentElement.className = "scripted";
for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = action;
byId("search")?.addEventListener("input", search);
for (const name of document.querySelectorAll("tbody a")) {
  name.onclick = () => {
    byId("search").value = name.textContent.replace(/\.\.\.$/, "");
    search();
  };
}
addEventListener("keydown", onKey);
addEventListener("hashchange", followAddress);
followAddress();
