"use strict";

// Players' words enter the page only as text nodes, through element(). The
// syntax stays at ES2017, for the browsers in TVs.

// What the host sends: see picture.go.
/** @typedef {{text: string, tone: string}} Span */
/** @typedef {{name: string, value: string}} Counter */
/** @typedef {{name: string, filled: number, segments: number, danger: boolean}} Clock */
/** @typedef {{face: number, counts: boolean}} Die */
/** @typedef {{owner: string, tone: string, dice: Die[]}} Throw */
/** @typedef {{name: string, tone: string, percent: string, share: number, rolled: boolean}} Outcome */
/**
 * @typedef {{name: string, seated: boolean, fate: string, stress: number, stress_boxes: number, strained: boolean,
 *   traumas: string[], trauma_limit: number, harm: {name: string, penalty: string}[], dealt: string}} Member
 */
/**
 * @typedef {{time: string, who: string, subject: string, deed: Span[], position: string, throws: Throw[], pips: boolean,
 *   verdict: string, tone: string, meaning: string, effects: Span[][], traumas: string[], note: string,
 *   outcomes: Outcome[], chances: Span[], odds: string, undone: boolean, sentence: string}} Roll
 */
/**
 * @typedef {{campaign: string, phase: string, notice: string, words: {stress: string, trauma: string}, counters: Counter[],
 *   crew: Member[], clocks: Clock[], talk: Span[][], rolls: Roll[], stale: boolean}} Table
 */

/** @typedef {Node | string | false | undefined} Child A part that is false or empty is left out. */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/** @param {string} tag @param {string} className @param {Child[]} children */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...present(children));
  return node;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Node[]} children */
function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

// picture makes a drawing one thing to a screen reader, with a label.
/** @param {Element} node @param {string} label */
function picture(node, label) {
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", label);
  return node;
}

// decoration hides from a screen reader what the words beside it already say.
/** @param {Element} node */
function decoration(node) {
  node.setAttribute("aria-hidden", "true");
  return node;
}

/** @template T @param {number} count @param {(i: number) => T} make */
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
/** @param {Span} span */
const toned = (span) => element("span", span.tone, span.text);
// A name in a right-to-left script must not reorder the words around it.
/** @param {string} text */
const isolated = (text) => text && element("bdi", "", text);

// words are the game's own for stress and trauma.
let words = { stress: "", trauma: "" };
/** @param {string} word */
const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

// The heading and the crew

/** @param {[string, string, Counter[], string]} heading */
function drawHeading([campaign, phase, counters, notice]) {
  /** @param {Counter} c */
  const counter = (c) => element("div", "", element("dt", "", c.name), element("dd", "", c.value));
  return [
    element("h1", "", campaign === "default" ? "The table" : campaign),
    phase && element("p", "phase", phase),
    notice && element("p", "notice", notice),
    counters.length > 0 && element("dl", "counters", ...counters.map(counter)),
  ];
}

/** @param {Member} m */
function drawMember(m) {
  const boxes = times(m.stress_boxes, (i) => element("i", i < m.stress ? "marked" : ""));
  const figure = element("p", "figure", element("b", "", String(m.stress)), "/" + m.stress_boxes);
  const traumaLabel = `${capital(words.trauma)} ${m.traumas.length}/${m.trauma_limit}`;
  /** @param {string} label @param {string} text */
  const detail = (label, text, aside = "") => element("p", "detail",
    element("span", "label", label), " ", isolated(text), aside && element("small", "", " " + aside));
  return element("li", ["member", m.strained && "strained", m.fate && "gone"].filter(Boolean).join(" "),
    element("div", "top",
      element("h3", "", isolated(m.name)),
      m.seated && picture(element("span", "seated"), "at the table"),
      m.fate ? element("p", "fate", m.fate) : decoration(figure)),
    !m.fate && picture(element("div", "track", ...boxes), `${capital(words.stress)} ${m.stress} of ${m.stress_boxes}`),
    m.dealt && detail("Faces", m.dealt),
    ...m.harm.map((harm) => detail("Harm", harm.name, harm.penalty)),
    m.traumas.length > 0 && detail(traumaLabel, m.traumas.join(", ")));
}

// Clocks

/** @param {Clock} clock */
function drawClock(clock) {
  const radius = 44;
  /** @param {number} i */
  const point = (i) => {
    const angle = (2 * Math.PI * i) / clock.segments;
    return `${(radius * Math.sin(angle)).toFixed(2)} ${(-radius * Math.cos(angle)).toFixed(2)}`;
  };
  /** @param {number} i */
  const segment = (i) => {
    const look = i < clock.filled ? "segment filled" : "segment";
    if (clock.segments === 1) return shape("circle", { class: look, r: radius });
    return shape("path", { class: look, d: `M0 0L${point(i)}A${radius} ${radius} 0 0 1 ${point(i + 1)}Z` });
  };
  const rim = shape("circle", { class: "rim", r: 48 });
  const face = shape("svg", { viewBox: "-50 -50 100 100" }, rim, ...times(clock.segments, segment));
  const sort = [clock.danger && "danger", clock.filled === clock.segments && "full"].filter(Boolean).join(", ");
  return element("li", clock.danger ? "clock bad" : "clock success",
    picture(face, `${clock.filled} of ${clock.segments} filled`),
    element("div", "",
      element("h3", "", isolated(clock.name)),
      element("p", "",
        decoration(element("b", "", `${clock.filled}/${clock.segments}`)), sort && element("small", "", " " + sort))));
}

// Rolls

// pipPlaces has, for each face, the cells of a 3 by 3 grid that hold a pip.
const pipPlaces = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {Die} die @param {boolean} withPips */
function drawDie(die, withPips) {
  const look = die.counts ? "die counts" : "die";
  if (!withPips) return element("span", look, element("span", "number", String(die.face)));
  /** @param {number} place */
  const pip = (place) => shape("circle", { cx: 26 + 24 * (place % 3), cy: 26 + 24 * Math.floor(place / 3), r: 8.5 });
  return element("span", look, shape("svg", { viewBox: "0 0 100 100" }, ...pipPlaces[die.face].map(pip)));
}

/** @param {Roll} roll @param {boolean} withPips */
function drawDice(roll, withPips) {
  const count = roll.throws.reduce((sum, thrown) => sum + thrown.dice.length, 0);
  /** @param {Throw} thrown */
  const drawThrow = (thrown) => {
    const dice = element("div", "faces", ...thrown.dice.map((die) => drawDie(die, withPips)));
    return element("div", roll.undone ? "throw" : "throw " + thrown.tone,
      picture(dice, "Dice: " + thrown.dice.map((die) => die.face).join(", ")),
      roll.throws.length > 1 && thrown.owner && element("p", "owner", isolated(thrown.owner)));
  };
  const crowding = count > 12 ? " heap" : count > 4 ? " many" : "";
  return element("div", "dice" + crowding, ...roll.throws.map(drawThrow));
}

/** @param {Roll} roll */
function drawOdds(roll) {
  /** @param {Outcome} o */
  const look = (o) => o.tone + (o.rolled ? " rolled" : "");
  /** @param {Outcome} o */
  const part = (o) => {
    const node = element("i", look(o));
    node.style.flexGrow = String(o.share);
    return node;
  };
  /** @param {Outcome} o */
  const key = (o) => element("li", look(o), element("span", "", o.name), " ", element("b", "", o.percent));
  const possible = roll.outcomes.filter((o) => o.percent !== "0%");
  return element("div", "odds",
    possible.length > 0 && decoration(element("div", "bar", ...possible.map(part))),
    possible.length > 0 && element("ul", "keys", ...roll.outcomes.map(key)),
    element("ul", "chances",
      element("li", "faint", "Before:"), ...roll.chances.map((c) => element("li", c.tone, c.text))));
}

/** @param {Roll | undefined} roll */
function drawLatest(roll) {
  if (!roll) return [element("p", "waiting", "Waiting for the next roll.")];
  return [element("article", "roll " + roll.tone,
    element("h3", "deed", roll.who && element("b", "", isolated(roll.who)), " ", ...roll.deed.map(toned)),
    element("div", "result", drawDice(roll, roll.pips), element("p", "verdict", roll.verdict)),
    element("p", "meaning", roll.meaning),
    ...roll.traumas.map((who) => element("p", "trauma", isolated(who), " takes a " + words.trauma)),
    roll.effects.length > 0 &&
      element("ul", "effects", ...roll.effects.map((line) => element("li", "", ...line.map(toned)))),
    roll.note && element("p", "note", isolated(roll.note)),
    drawOdds(roll))];
}

/** @param {Roll} roll */
function drawEarlier(roll) {
  /** @param {string} className @param {string} text */
  const aside = (className, text) => element("small", className, text + " ");
  // A helper's trauma must not be taken for the roller's.
  /** @param {string} who */
  const trauma = (who) => element("small", "danger",
    who !== roll.who && isolated(who), who !== roll.who && ": ", words.trauma.toUpperCase() + " ");
  return element("li", "past " + (roll.undone ? "faint undone" : roll.tone),
    element("p", "what",
      roll.who && element("b", "", isolated(roll.who)), " " + roll.subject + " ",
      roll.position && aside(roll.position, roll.position),
      ...roll.traumas.map(trauma)),
    element("p", "verdict", roll.verdict),
    drawDice(roll, false),
    element("p", "before", roll.undone ? "undone" : roll.odds));
}

// The whole page

// shown has, for each part of the page, the data that it was drawn from. A part
// that has not changed is left alone, so a screen reader keeps its place.
/** @type {Map<string, string>} */
const shown = new Map();

/** @template T @param {string} id @param {T} data @param {(data: T) => Child[]} draw */
function update(id, data, draw) {
  const text = JSON.stringify(data);
  if (shown.has(id) && shown.get(id) === text) return;
  shown.set(id, text);
  byId(id).textContent = "";
  byId(id).append(...present(draw(data)));
}

// news says what has changed, for a screen reader.
/** @param {Table} before @param {Table} after */
function news(before, after) {
  /** @param {Roll | undefined} roll */
  const identity = (roll) => roll && JSON.stringify([roll.time, roll.who, roll.throws, roll.undone]);
  const [latest] = after.rolls;
  if (latest && identity(latest) !== identity(before.rolls[0])) {
    return (latest.undone ? "Undone: " : "") + latest.sentence;
  }
  /** @param {Table} table */
  const lines = (table) => [
    table.phase,
    ...table.crew.map((m) => `${m.name}: ${words.stress} ${m.stress} of ${m.stress_boxes}`),
    ...table.crew.map((m) => m.harm.map((harm) => `${m.name}: harm ${harm.name}`).join(". ")),
    ...table.crew.map((m) => m.dealt && `${m.name} faces ${m.dealt}`),
    ...table.clocks.map((clock) => `${clock.name}: ${clock.filled} of ${clock.segments}`),
    ...table.counters.map((counter) => `${counter.name} ${counter.value}`),
  ];
  const old = lines(before);
  return lines(after).filter((line) => line && !old.includes(line)).join(". ");
}

/** @type {Table | null} */
let lastTable = null;

/** @param {Table} table */
function show(table) {
  words = table.words;
  const latest = table.rolls.find((roll) => !roll.undone);
  const earlier = table.rolls.filter((roll) => roll !== latest);
  document.title = table.campaign === "default" ? "fitd" : table.campaign + " · fitd";
  update("heading", [table.campaign, table.phase, table.counters, table.notice], drawHeading);
  update("talk", table.talk, (lines) => lines.map((line) => element("li", "", ...line.map(toned))));
  byId("talk").hidden = table.talk.length === 0;
  update("latest-roll", latest, drawLatest);
  update("crew-list", table.crew, (crew) => crew.map(drawMember));
  update("clock-list", table.clocks, (clocks) => clocks.map(drawClock));
  update("earlier-list", earlier, (rolls) => rolls.map(drawEarlier));
  byId("clocks").hidden = table.clocks.length === 0;
  byId("earlier").hidden = earlier.length === 0;
  document.body.classList.toggle("no-clocks", table.clocks.length === 0);
  const announcement = lastTable && news(lastTable, table);
  if (announcement) byId("announcer").textContent = announcement;
  lastTable = table;
  fit();
}

// fit shrinks each column until it is all in view, since nobody scrolls a TV.
// Earlier rolls that have no room are left out. A phone's columns never overflow.
function fit() {
  /** @param {HTMLElement} node */
  const overflows = (node) => node.scrollHeight > node.clientHeight + 1;
  /** @param {HTMLElement} section @param {number} largest */
  const shrink = (section, largest) => {
    for (let percent = largest; percent >= 55; percent -= 5) {
      section.style.fontSize = percent + "%";
      if (!overflows(section)) return;
    }
  };
  const clocks = byId("clocks");
  clocks.classList.remove("crowded");
  clocks.style.fontSize = "";
  clocks.classList.toggle("crowded", overflows(clocks));
  const isTV = getComputedStyle(clocks).overflowY === "auto";
  shrink(byId("crew"), isTV ? 120 : 100);
  shrink(clocks, 100);
  shrink(byId("latest"), 100);

  const rolls = /** @type {HTMLElement[]} */ (Array.from(byId("earlier-list").children));
  for (const roll of rolls) roll.hidden = false;
  let kept = rolls.length;
  while (kept > 0 && overflows(byId("earlier"))) {
    kept--;
    rolls[kept].hidden = true;
  }
  byId("earlier-title").classList.toggle("unseen", kept === 0);
}

// The connection

const eventsAddress = location.pathname.replace(/\/$/, "") + "/events";
// The host pings every 10 seconds.
const silenceLimit = 25000;
const retryDelay = 1500;
/** @type {EventSource | null} */
let source = null;
let timer = 0;
/** @type {Date | null} */
let lastHeard = null;
let hasClosed = false;

// setStatus says why the board is not live. With no reason, it is.
/** @param {string} reason */
function setStatus(reason) {
  const time = lastHeard && lastHeard.toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  const text = reason && time ? `Out of date since ${time}. ${reason}` : reason;
  if (byId("status").textContent === text) return;
  byId("status").textContent = text;
  document.body.classList.toggle("stale", text !== "");
  fit();
}

/** @param {number} delay @param {() => void} action */
function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function heard() {
  lastHeard = new Date();
  after(silenceLimit, lost);
}

function connect() {
  if (source) source.close();
  source = new EventSource(eventsAddress);
  after(silenceLimit, lost);
  source.onmessage = (event) => {
    const table = JSON.parse(event.data);
    hasClosed = false;
    heard();
    show(table);
    setStatus(table.stale ? "The host cannot read the campaign." : "");
  };
  source.addEventListener("ping", heard);
  source.addEventListener("closed", () => {
    hasClosed = true;
    lost();
  });
  source.onerror = lost;
}

function lost() {
  if (source) source.close();
  after(retryDelay, connect);
  const usual = hasClosed ? "The host has closed the table." : "Reconnecting…";
  if (hasClosed || !document.body.classList.contains("stale")) setStatus(usual);
  // An EventSource never says why it was turned away, so ask.
  /** @type {Record<number, string>} */
  const reasons = {
    404: "This link is from an earlier sitting: ask the host for the new one.",
    503: "The table has all the boards that it can take. Waiting for a place…",
  };
  /** @param {string} reason */
  const explain = (reason) => {
    if (source && source.readyState === EventSource.OPEN) return;
    hasClosed = hasClosed && reason === usual;
    setStatus(reason);
  };
  fetch(eventsAddress, { method: "HEAD" }).then((r) => explain(reasons[r.status] || usual), () => explain(usual));
}

// A phone that wakes has often lost the line without being told.
document.addEventListener("visibilitychange", () => {
  const silence = Date.now() - (lastHeard ? lastHeard.getTime() : 0);
  if (!document.hidden && silence > silenceLimit / 2) lost();
});
window.addEventListener("resize", fit);
connect();
