// The text of the page, and the switch between playing and watching.

function describePuzzle() {
  byId("description").textContent = puzzle.description;
  byId("reading").textContent = puzzle.reading.join(" ");
  byId("source").textContent = puzzle.source && `Source: ${puzzle.source}`;
  for (const { name, cases, unless, where } of puzzle.rules) {
    const written = cases.join("; ") + (unless ? `, unless ${unless}` : "");
    const detail = element("small", "", name ? `${written} (${where})` : where);
    byId("rules").append(element("li", "", `Forbidden: ${name ?? written}`, detail));
  }
  const notes = puzzle.watchOnly ? [`This puzzle is too large to play here: ${puzzle.watchOnly}.`] : puzzle.why;
  byId("why").textContent = notes.join("\n");
  byId("why").hidden = notes.length === 0;
}

function switchTo(mode) {
  watch?.pause();
  byId("ending").hidden = true;
  markRule(null);
  for (const [name, each] of Object.entries({ play, watch })) {
    byId(`mode-${name}`).setAttribute("aria-pressed", each === mode);
    byId(`mode-${name}`).hidden = !each;
    byId(`mode-${name}`).onclick = () => switchTo(each);
    byId(`${name}-controls`).hidden = each !== mode;
  }
  mode.show();
}

function visit(state) {
  switchTo(play);
  play.goTo(state);
}

const scene = new Scene();
const map = puzzle.graph && new StateMap(puzzle.graph, visit);
const play = map && new Play(scene, map);
const watch = puzzle.plan && new Watch(scene, map);
byId("map").hidden = !map;
describePuzzle();
switchTo(play ?? watch);
