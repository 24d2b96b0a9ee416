// Playing. No rule is judged here: each verdict is looked up in what the referee said.

class Play {
  #load = nobody();

  constructor(scene, map) {
    this.scene = scene;
    this.map = map;
    this.path = [map.states[0]];
    this.buttons = puzzle.places.map((name, place) => {
      const button = element("button", "primary", `Cross to ${name}`);
      button.onclick = () => this.#cross(place);
      return button;
    });
    byId("destinations").append(...this.buttons);
    byId("hint").onclick = () => this.#hint();
    byId("undo").onclick = () => this.#follow(this.path.slice(0, -1));
    byId("reset").onclick = () => this.#follow(this.path.slice(0, 1));
    byId("copy").onclick = () => this.#copy();
  }

  get state() {
    return this.path.at(-1);
  }

  get #pastGoal() {
    return this.path.slice(0, -1).some((state) => state.goal);
  }

  get #over() {
    return this.state.goal || this.#pastGoal || !this.#withinLimit(costOf(this.path));
  }

  /** Back along the path, on by one crossing, or else afresh from the start. */
  goTo(state) {
    const visit = this.path.lastIndexOf(state);
    const near = !this.#over && this.map.edges.get(this.state).some((edge) => edge.state === state);
    if (visit >= 0) this.#follow(this.path.slice(0, visit + 1));
    else this.#follow(near ? [...this.path, state] : this.map.pathTo(state));
  }

  show({ sailingFrom } = {}) {
    const { path, state } = this;
    const hadFocus = this.buttons.includes(document.activeElement);
    if (sailingFrom) this.scene.sail(sailingFrom, state, this.#view());
    else this.scene.show(state, this.#view());
    this.map.show(path);
    this.buttons.forEach((button, place) => {
      button.hidden = !puzzle.routes[state.boat].includes(place);
      button.disabled = this.#over;
    });
    if (hadFocus) this.buttons.find((button) => !button.hidden)?.focus();
    byId("score").textContent = scoreOf(path);
    byId("undo").disabled = path.length === 1;
    byId("hint").disabled = this.#over;
    byId("ending").hidden = true;
    markRule(null);
    if (puzzle.unsafeStart) this.#refuse(puzzle.unsafeStart, [puzzle.unsafeStart.place], "The start is unsafe");
    else if (this.#pastGoal) say("This state lies beyond the goal, where a plan has already ended.");
    else if (!this.#withinLimit(costOf(path))) say(`This way fails: ${puzzle.pastLimit}.`, "bad");
    else if (state.goal) this.#win();
    else if (path.length > 1) say(describeCrossing(crossingBetween(path.at(-2), state)));
    else say(`Choose who boards, then cross.${puzzle.plan ? "" : " This one can't be won: see why below."}`);
  }

  #view(blamed = []) {
    const onPick = (group, step) => {
      this.#load[group] += step;
      this.show();
    };
    return { load: this.#load, blamed, onPick: this.#over ? undefined : onPick };
  }

  #follow(path, options) {
    this.path = path;
    this.#load = nobody();
    this.show(options);
  }

  #withinLimit(cost) {
    return puzzle.limit === null || cost <= puzzle.limit;
  }

  #cross(destination) {
    const { state } = this;
    const load = this.#load;
    if (puzzle.unsafeStart) return this.show();
    if (!load.some(Boolean)) return say("Nobody is aboard. Choose who boards first.", "bad");
    const afloat = puzzle.loads[load];
    if (afloat === undefined) return this.#refuse({ reason: `the boat is overloaded. ${puzzle.capacity}` }, ["boat"]);
    if (afloat) return this.#refuse(afloat, ["boat"]);

    const crowds = [...state.crowds];
    crowds[state.boat] = plus(crowds[state.boat], load, -1);
    crowds[destination] = plus(crowds[destination], load);
    const behind = puzzle.crowds[`${state.boat}/0/${crowds[state.boat]}`];
    if (behind) return this.#refuse(behind, [state.boat]);
    const ahead = puzzle.crowds[`${destination}/1/${crowds[destination]}`];
    if (ahead) return this.#refuse(ahead, [destination, "boat"]);

    const path = [...this.path, this.map.byKey.get(keyOf({ boat: destination, crowds }))];
    if (!this.#withinLimit(costOf(path))) return this.#refuse({ reason: puzzle.pastLimit }, ["boat"]);
    this.#follow(path, { sailingFrom: state });
  }

  #refuse({ reason, rule }, blamed, opening = "Not allowed") {
    this.scene.show(this.state, this.#view(blamed));
    markRule(rule);
    say(`${opening}: ${reason.replace(/\.$/, "")}.`, "bad");
  }

  #hint() {
    const { state } = this;
    if (state.toGoal === null || !this.#withinLimit(costOf(this.path) + state.toGoal)) {
      return say(`The goal is out of reach from here.${puzzle.plan ? " Undo, or reset." : ""}`, "bad");
    }
    const best = this.map.edges.get(state).find((edge) => edge.cost + edge.state.toGoal === state.toGoal);
    const { load, to } = crossingBetween(state, best.state);
    this.#load = load;
    this.show();
    this.buttons[to].focus();
    say(`Hint: take ${inWords(load)} to ${puzzle.places[to]}. They are aboard.`);
  }

  #win() {
    const { path } = this;
    const best = puzzle.optimal && costOf(path) === costOf(puzzle.plan);
    const target = `${puzzle.optimal ? "The optimum" : "The best found"}: ${scoreOf(puzzle.plan)}`;
    say(`Solved in ${scoreOf(path)}. ${best ? "That is optimal!" : `${target}.`}`, "good");
    byId("yours-title").textContent = `Your plan: ${scoreOf(path)}`;
    byId("best-title").textContent = target;
    const items = (states) => crossingsOf(states).map((crossing) => element("li", "", describeCrossing(crossing)));
    byId("yours").replaceChildren(...items(path));
    byId("best").replaceChildren(...items(puzzle.plan));
    const lines = crossingsOf(path).map(({ from, to, load }) => {
      const names = puzzle.groups.flatMap(({ name }, g) => Array(load[g]).fill(name));
      return JSON.stringify({ from: puzzle.places[from], to: puzzle.places[to], load: names });
    });
    byId("saved").value = `{"plan": [\n${lines.join(",\n")}\n]}\n`;
    byId("ending").hidden = false;
  }

  async #copy() {
    byId("saved").select();
    try {
      await navigator.clipboard.writeText(byId("saved").value);
      say("Copied. Save it as a file for rivercross check.", "good");
    } catch {
      say("Your plan is selected: copy it from the box.");
    }
  }
}

function markRule(name) {
  puzzle.rules.forEach((rule, index) => {
    const broken = Boolean(name) && (rule.name ? rule.name === name : rule.cases.includes(name));
    byId("rules").children[index].classList.toggle("broken", broken);
  });
}
