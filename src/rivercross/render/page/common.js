// The data that Python worked out, and ways to put it in words. The scripts share one scope.
// A state is {boat, crowds}, a crowd is a count for each group, and a path is a list of states.

const byId = (id) => document.getElementById(id);
const puzzle = JSON.parse(byId("data").textContent);
const nobody = () => puzzle.groups.map(() => 0);
const plus = (crowd, load, sign = 1) => crowd.map((count, group) => count + sign * load[group]);
const keyOf = (state) => `${state.boat}/${state.crowds.join("/")}`;

/** People's text only ever enters the page through here or `textContent`, so it stays text. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function say(text, mood = "") {
  byId("message").textContent = text;
  byId("message").className = mood;
}

function crossingBetween(before, after) {
  const load = plus(before.crowds[before.boat], after.crowds[before.boat], -1);
  return { from: before.boat, to: after.boat, load };
}

const crossingsOf = (path) => path.slice(1).map((after, t) => crossingBetween(path[t], after));

function inWords(crowd) {
  const names = puzzle.groups.map(({ name }, g) => (crowd[g] > 1 ? `${crowd[g]} ${name}` : name));
  return names.filter((_, g) => crowd[g]).join(", ") || "nobody";
}

const describeCrossing = ({ load, to }) => `${inWords(load)} → ${puzzle.places[to]}`;

function describeState({ boat, crowds }) {
  const place = (name, p) => `${name}${p === boat ? " (boat)" : ""}: ${inWords(crowds[p])}`;
  return puzzle.places.map(place).join(" | ");
}

/** Times are whole ticks, so the decimal point is put in as text. */
function asTime(ticks) {
  const digits = String(ticks).padStart(puzzle.decimals + 1, "0");
  const point = digits.length - puzzle.decimals;
  return `${digits.slice(0, point)}.${digits.slice(point)}`.replace(/\.?0*$/, "");
}

function ticksOf(path) {
  const slowest = ({ load }) => Math.max(...puzzle.groups.map(({ time }, g) => (load[g] ? time : 0)));
  return crossingsOf(path).reduce((total, crossing) => total + slowest(crossing), 0);
}

const costOf = (path) => (puzzle.timed ? ticksOf(path) : path.length - 1);

function scoreOf(path) {
  const crossings = `${path.length - 1} crossing${path.length === 2 ? "" : "s"}`;
  return puzzle.hasTimes ? `${crossings}, time ${asTime(ticksOf(path))}` : crossings;
}
