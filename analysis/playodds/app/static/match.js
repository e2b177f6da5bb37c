// What watching and playing share: who plays how, asking for the game, and drawing its turns.

import { Controls } from "./controls.js";
import { byId, data, el, fill, problem, write } from "./page.js";
import { Setup, without } from "./setup.js";
import { follow, Task } from "./tasks.js";

export class Table {
  #task = new Task(byId("preparing"));
  #isReady = false;

  /** `open()` is called for each new address or setup, when the game's file is saved, and when the server is back. */
  constructor(open) {
    const reopen = () => {
      this.#isReady = false;
      open();
    };
    const setup = (this.setup = new Setup(reopen));
    const edit = (key, text) => setup.change({ ...without(setup.changes, key), [key]: text });
    this.controls = new Controls({ changes: () => setup.changes, edit });
    follow(reopen, () => data.isWatched && setup.game === data.named);
  }

  /** Whether the page shows the game of its address, and waits for nothing. */
  get isReady() {
    return this.#isReady && !this.#task.isRunning;
  }

  /** `show(match, form)` is called once the server is free again, since only one of its workers holds the game. */
  async ask(request, show) {
    const { changes, notice } = this.setup;
    let form, match, fault;
    document.body.dataset.state = this.#isReady ? "moving" : "waiting";
    const isAnswered = await this.#task.run("/api/match", { ...this.setup.request, ...request }, {
      form: (event) => {
        form = event;
        write(byId("notice"), [notice, form.notice].filter(Boolean).join(" "));
        write(byId("headline"), form.headline);
        this.controls.show(form.controls, changes, form.problems);
        byId("rules").open ||= Object.keys(form.problems).length > 0;
        this.onForm?.(form);
      },
      match: (event) => (match = event),
      stall: (event) => fill(byId("problem"), problem(event)),
      problem: (event) => (fault = event),
    });
    if (!isAnswered || !(match || fault)) return;
    this.#isReady ||= Boolean(match);
    byId("match").hidden = !this.#isReady;
    fill(byId("problem"), fault && problem(fault)).firstElementChild?.scrollIntoView({ block: "nearest" });
    if (match) show(match);
    document.body.dataset.state = fault ? "refused" : "ready";
  }
}

export const told = ({ heading, lines }) => [el("b", {}, heading), el("p", {}, lines.join(" "))];

/** Only what is new is drawn, so that a screen reader reads out no turn twice. */
export function showTurns(turns) {
  const list = byId("turns");
  const texts = turns.map(({ heading, lines }) => JSON.stringify([heading, lines]));
  const stale = [...list.children].findIndex((own, at) => own.dataset.text !== texts[at]);
  while (stale >= 0 && list.children[stale]) list.lastChild.remove();
  for (let at = list.children.length; at < turns.length; at++) {
    list.append(el("div", { className: "turn", "data-text": texts[at] }, told(turns[at])));
  }
}

export function showBoard({ picture, state }) {
  write(byId("picture"), picture);
  write(byId("state"), state);
}
