// The places, the boat and the actors. It draws what it is given, and reports clicks.

const MOST_TOKENS = 8; // More copies than this are drawn as one token with a number.
const SAILING_MS = 750;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

class Scene {
  #landing;

  constructor() {
    this.boat = byId("boat");
    this.places = puzzle.places.map((name) => {
      const place = element("div", "place", element("h2", "", name), element("div", "crowd"));
      place.setAttribute("role", "group");
      place.setAttribute("aria-label", name);
      return place;
    });
    byId("scene").prepend(this.places[0]);
    byId("islands").append(...this.places.slice(1, -1));
    byId("scene").append(this.places.at(-1));
  }

  /**
   * `load` has left the crowd at the boat's place and sits in the boat. `blamed` lists the places
   * to highlight, with "boat" for the load. `onPick(group, step)` makes the tokens clickable.
   */
  show(state, { load = nobody(), blamed = [], onPick } = {}) {
    clearTimeout(this.#landing);
    const focused = document.activeElement?.dataset.group;
    const wasAboard = this.boat.contains(document.activeElement);
    state.crowds.forEach((crowd, p) => {
      const here = p === state.boat;
      this.places[p].classList.toggle("docked", here);
      const board = here && onPick && ((group) => onPick(group, 1));
      const label = (name) => (here && onPick ? `Board ${name}` : name);
      this.#fill(this.places[p], here ? plus(crowd, load, -1) : crowd, blamed.includes(p), board, label);
    });
    const leave = onPick && ((group) => onPick(group, -1));
    this.#fill(this.boat, load, blamed.includes("boat"), leave, (name) => (onPick ? `Put ${name} ashore` : name));
    this.boat.style.setProperty("--along", state.boat / (puzzle.places.length - 1));
    this.boat.setAttribute("aria-label", `The boat, at ${puzzle.places[state.boat]}`);
    if (focused) {
      // Focus follows the actor who was picked.
      const holder = wasAboard ? this.places[state.boat] : this.boat;
      holder.querySelector(`[data-group="${focused}"]`)?.focus();
    }
  }

  /** Carry the load across, and then show the new state. */
  sail(before, after, options = {}) {
    if (reducedMotion.matches) return this.show(after, options);
    this.show(after, { load: crossingBetween(before, after).load });
    this.#landing = setTimeout(() => this.show(after, options), SAILING_MS);
  }

  #fill(holder, crowd, blamed, onClick, label) {
    const tokens = puzzle.groups.flatMap((group, g) => {
      const stacked = crowd[g] > MOST_TOKENS;
      return Array.from({ length: stacked ? 1 : crowd[g] }, () => {
        const name = stacked ? `${group.name} ×${crowd[g]}` : group.name;
        const token = this.#token(group, name);
        token.classList.toggle("blamed", blamed);
        token.dataset.group = g;
        token.disabled = !onClick;
        token.onclick = () => onClick(g);
        token.setAttribute("aria-label", label(name));
        return token;
      });
    });
    holder.querySelector(".crowd").replaceChildren(...tokens);
  }

  #token({ icon, time, weight }, name) {
    const facts = [time && `time ${asTime(time)}`, weight && `weight ${weight}`].filter(Boolean);
    const picture = element("span", "icon", icon ?? [...name][0].toUpperCase());
    return element("button", "token", picture, name, ...facts.map((fact) => element("small", "", fact)));
  }
}
