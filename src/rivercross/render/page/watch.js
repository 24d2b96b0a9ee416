// Watching the solver's plan.

const STEP_MS = 1400;

class Watch {
  #step = 0;
  #timer = null;

  constructor(scene, map) {
    this.scene = scene;
    this.map = map;
    this.last = puzzle.plan.length - 1;
    byId("scrub").max = this.last;
    byId("run").onclick = () => (this.#timer ? this.pause() : this.#run());
    byId("back").onclick = () => this.#jump(this.#step - 1);
    byId("forward").onclick = () => this.#jump(this.#step + 1);
    byId("scrub").oninput = () => this.#jump(byId("scrub").valueAsNumber);
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = null;
    byId("run").textContent = "Play";
  }

  show(step = this.#step) {
    const [before, after] = [puzzle.plan[step - 1], puzzle.plan[step]];
    const path = puzzle.plan.slice(0, step + 1);
    if (step === this.#step + 1) this.scene.sail(before, after);
    else this.scene.show(after);
    this.#step = step;
    this.map?.show(path);
    byId("scrub").value = step;
    byId("score").textContent = scoreOf(path);
    byId("back").disabled = step === 0;
    byId("forward").disabled = step === this.last;
    const plan = `${puzzle.optimal ? "An optimal plan" : "The best plan found"}: ${scoreOf(puzzle.plan)}.`;
    if (step === 0) say(plan);
    else say(`${step} of ${this.last}: ${describeCrossing(crossingBetween(before, after))}`);
    if (step === this.last) this.pause();
  }

  #jump(step) {
    this.pause();
    this.show(step);
  }

  #run() {
    if (this.#step === this.last) this.show(0);
    if (this.last === 0) return;
    byId("run").textContent = "Pause";
    this.#timer = setInterval(() => this.show(this.#step + 1), STEP_MS);
    this.show(this.#step + 1);
  }
}
