// The state graph: a picture of it, and ways through it.

const MAP_WIDTH = 288;

class StateMap {
  #nearby = [];

  constructor({ states, edges }, onChoose) {
    this.states = states;
    this.byKey = new Map(states.map((state) => [keyOf(state), state]));
    this.edges = new Map(states.map((state) => [state, []]));
    for (const [source, target, cost] of edges) {
      this.edges.get(states[source]).push({ state: states[target], cost });
      this.edges.get(states[target]).push({ state: states[source], cost });
    }
    this.#draw(edges, onChoose);
  }

  /** The fewest crossings from the start to a state, passing a goal only if there is no other way. */
  pathTo(target) {
    for (const passGoals of [false, true]) {
      const parents = new Map([[this.states[0], null]]);
      for (const from of parents.keys()) {
        if (from.goal && !passGoals) continue;
        for (const { state } of this.edges.get(from)) if (!parents.has(state)) parents.set(state, from);
      }
      if (!parents.has(target)) continue;
      const path = [];
      for (let state = target; state; state = parents.get(state)) path.push(state);
      return path.reverse();
    }
  }

  show(path) {
    const states = path.map((state) => this.byKey.get(keyOf(state)));
    const current = states.at(-1);
    this.trail.setAttribute("d", `M${states.map((state) => this.#at(state)).join("L")}`);
    const [cx, cy] = this.#at(current);
    this.marker.setAttribute("cx", cx);
    this.marker.setAttribute("cy", cy);
    // The keyboard reaches the current state and its neighbours, not thousands.
    for (const dot of this.#nearby) {
      dot.tabIndex = -1;
      dot.removeAttribute("aria-current");
    }
    this.#nearby = [current, ...this.edges.get(current).map(({ state }) => state)].map((s) => this.dots.get(s));
    for (const dot of this.#nearby) dot.tabIndex = 0;
    this.#nearby[0].setAttribute("aria-current", "true");
  }

  #draw(edges, onChoose) {
    const { states } = this;
    const rows = states.at(-1).row + 1;
    const gap = MAP_WIDTH * Math.min(...states.map(({ x }) => x));
    this.rowHeight = Math.max(8, Math.min(56, 500 / rows));
    const radius = Math.max(1.6, Math.min(10, gap / 2.6, this.rowHeight / 3));
    byId("graph").setAttribute("viewBox", `0 0 ${MAP_WIDTH} ${rows * this.rowHeight + 8}`);
    const lines = edges.map(([source, target]) => `M${this.#at(states[source])}L${this.#at(states[target])}`);
    this.#add("path", { d: lines.join(""), "stroke-width": Math.min(1.5, 30 / Math.sqrt(edges.length)) });
    this.dots = new Map();
    for (const state of states) {
      const [cx, cy] = this.#at(state);
      const kind = state.goal ? "goal" : state === states[0] ? "start" : "";
      const r = kind ? Math.max(radius, 6) : radius;
      const dot = this.#add("circle", { cx, cy, r, class: kind || (radius < 3 ? "tiny" : ""), role: "button", "stroke-width": radius / 6 });
      this.#add("title", {}, dot).textContent = describeState(state);
      dot.onclick = () => onChoose(state);
      dot.onkeydown = (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        onChoose(state);
      };
      this.dots.set(state, dot);
    }
    this.trail = this.#add("path", { class: "trail", "pointer-events": "none" });
    this.marker = this.#add("circle", { class: "marker", r: Math.max(5, radius - 2) });
  }

  #at({ x, row }) {
    return [(x * MAP_WIDTH).toFixed(1), ((row + 0.5) * this.rowHeight + 4).toFixed(1)];
  }

  #add(tag, attributes, parent = byId("graph")) {
    const made = document.createElementNS(parent.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return parent.appendChild(made);
  }
}
