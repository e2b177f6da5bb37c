// What a family has entered: a list of steps, saved in the browser after each.

import { data, saved, say } from "/static/page.js";
import { converted } from "./earlier.js";
import { replayed } from "./steps.js";

const SAVED_AS = `family:${data.page}`;
const MOST_STEPS = 1000; // older ones become part of the base, and can no longer be undone

export const newId = () => Math.random().toString(36).slice(2); // randomUUID needs HTTPS, which a phone does not get
export const nameOf = (pilot) => pilot.name.trim() || say("PILOT", { number: pilot.number });

class Entries {
  /** The steps that were undone since the last new one. */
  takenBack = [];
  #watchers = [];

  constructor() {
    this.#load();
    saved.follow((name) => name === SAVED_AS && this.#load());
  }

  /** Call `draw` now, and after every change. */
  watch(draw) {
    this.#watchers.push(draw);
    draw();
  }

  get pilots() {
    return this.now.pilots.filter((pilot) => !pilot.removed);
  }

  /** Undefined until somebody is chosen, and once they are gone. So is `flyer`. */
  get youngest() {
    return this.pilots.find((pilot) => pilot.id === this.now.youngest);
  }

  get flyer() {
    return this.pilots.find((pilot) => pilot.id === this.flying);
  }

  get latest() {
    return this.log.findLast((step) => !step.undone);
  }

  request() {
    const pilots = this.pilots.map((pilot) => ({ ...pilot, name: nameOf(pilot) }));
    const youngest = this.youngest ? this.pilots.indexOf(this.youngest) : null;
    return { fields: this.now.fields, spots: this.now.spots, pilots, youngest };
  }

  fly(pilot) {
    this.flying = pilot.id;
    this.#save();
  }

  take(step) {
    this.log.push(step);
    this.base = replayed(this.base, this.log.splice(0, this.log.length - MOST_STEPS));
    this.takenBack = [];
    this.#save();
  }

  /** Make what is typed into `input` a step: one for each time that it has the focus. */
  typing(input, stepFor) {
    let step;
    input.onblur = () => (step = null);
    input.oninput = () => {
      if (step && step === this.latest) this.log.splice(this.log.indexOf(step), 1);
      this.take((step = stepFor(input.value)));
    };
  }

  /** Undo a step, or bring it back. */
  toggle(step) {
    step.undone = !step.undone;
    this.takenBack = step.undone ? [...this.takenBack, step] : this.takenBack.filter((own) => own !== step);
    this.#save();
  }

  #load() {
    const pilots = [1, 2].map((number) => ({ id: `#${number}`, number, name: "", landings: {} }));
    const blank = { base: { fields: "", spots: data.usualSpots, pilots }, log: [], flying: pilots[0].id };
    const found = saved.get(SAVED_AS, blank);
    ({ base: this.base, log: this.log, flying: this.flying } = found.log ? found : converted(found));
    this.takenBack = [];
    this.#tell();
  }

  #save() {
    saved.set(SAVED_AS, { base: this.base, log: this.log, flying: this.flying });
    this.#tell();
  }

  #tell() {
    this.now = replayed(this.base, this.log);
    for (const draw of this.#watchers) draw();
  }
}

export const entries = new Entries();
