// What a family has entered, saved in the browser after every change.

import { data, saved } from "/static/page.js";

export const SAVED_AS = `family:${data.page}`;
const UNDO_STEPS = 300;

export class Entries {
  constructor() {
    this.load();
  }

  load() {
    const pilots = [{ name: "", landings: {} }, { name: "", landings: {} }];
    const blank = { fields: "", spots: data.usualSpots, pilots, youngest: 0, flying: 0, steps: [] };
    Object.assign(this, blank, saved.get(SAVED_AS, {}));
  }

  save() {
    saved.set(SAVED_AS, { ...this });
  }

  request() {
    const { fields, spots, pilots, youngest } = this;
    return { fields, spots, pilots, youngest };
  }

  land(spot, what) {
    this.#count(this.flying, spot, 1);
    this.#note({ what, pilot: this.flying, spot });
  }

  add() {
    this.pilots.push({ name: "", landings: {} });
  }

  remove(index, what) {
    this.#replace(this.pilots.filter((_, at) => at !== index), what, this.pilots[this.youngest]);
  }

  clear(what) {
    const pilots = this.pilots.map(({ name }) => ({ name, landings: {} }));
    this.#replace(pilots, what, pilots[this.youngest]);
  }

  /** The youngest stays who she is, if the file has her name. */
  take(pilots, what) {
    const name = this.pilots[this.youngest].name.trim().toLowerCase();
    const youngest = pilots.find((pilot) => pilot.name.toLowerCase() === name);
    this.#replace(pilots.length > 1 ? pilots : [...pilots, { name: "", landings: {} }], what, youngest);
  }

  /** Returns the words for what was taken back. */
  undo() {
    const step = this.steps.pop();
    if (step.before) Object.assign(this, step.before);
    else this.#count((this.flying = step.pilot), step.spot, -1);
    return step.what;
  }

  #replace(pilots, what, youngest) {
    this.#note({ what, before: structuredClone({ pilots: this.pilots, youngest: this.youngest, flying: this.flying }) });
    Object.assign(this, { pilots, youngest: Math.max(0, pilots.indexOf(youngest)), flying: 0 });
  }

  #count(pilot, spot, change) {
    const { landings } = this.pilots[pilot];
    landings[spot] = (landings[spot] ?? 0) + change;
    if (!landings[spot]) delete landings[spot];
  }

  #note(step) {
    this.steps = [...this.steps, step].slice(-UNDO_STEPS);
  }
}
