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
  /** The browser's copy when it was last looked at, and the edits that a full storage has kept out of it. */
  #seen;
  #unsaved = [];

  constructor() {
    const pilots = [1, 2].map((number) => ({ id: `#${number}`, number, name: "", landings: {} }));
    Object.assign(this, { base: { fields: "", spots: data.usualSpots, pilots }, log: [], flying: pilots[0].id });
    const look = () => {
      this.#catchUp();
      this.#tell();
    };
    look();
    saved.follow((name) => name === SAVED_AS && look());
    document.addEventListener("visibilitychange", look);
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
    this.#change(() => (this.flying = pilot.id));
  }

  /** Add a step, perhaps in place of an older one. Its serial finds it again after another tab has saved. */
  take(step, older) {
    step.serial = newId();
    this.#change(() => {
      this.log = [...this.log.filter((own) => !older || own.serial !== older.serial), step];
      this.base = replayed(this.base, this.log.splice(0, this.log.length - MOST_STEPS));
      this.takenBack = [];
    });
  }

  /** Make what is typed into `input` a step: one for each time that it has the focus. */
  typing(input, stepFor) {
    let step;
    input.onblur = () => (step = null);
    input.oninput = () => {
      const older = step === this.latest ? step : null;
      this.take((step = stepFor(input.value)), older);
    };
  }

  /** Undo a step, or bring it back. */
  toggle({ serial, undone }) {
    this.#change(() => {
      const step = this.log.find((own) => own.serial === serial);
      if (!step) return;
      step.undone = !undone;
      this.takenBack = [...this.takenBack.filter((own) => own !== step), ...(undone ? [] : [step])];
    });
  }

  #change(edit) {
    this.#catchUp();
    edit();
    const mine = { base: this.base, log: this.log, flying: this.flying };
    saved.set(SAVED_AS, mine);
    this.#seen = JSON.stringify(saved.get(SAVED_AS));
    this.#unsaved = this.#seen === JSON.stringify(mine) ? [] : [...this.#unsaved, edit];
    this.#tell();
  }

  /** Take over what another tab has saved. A tab that slept, or was left and gone back to, has not been told of it. */
  #catchUp() {
    const found = saved.get(SAVED_AS);
    if (!found || JSON.stringify(found) === this.#seen) return;
    this.#seen = JSON.stringify(found);
    ({ base: this.base, log: this.log, flying: this.flying } = found.log ? found : converted(found));
    this.takenBack = [];
    for (const edit of this.#unsaved) edit();
  }

  #tell() {
    this.now = replayed(this.base, this.log);
    for (const draw of this.#watchers) draw();
  }
}

export const entries = new Entries();
