// Getting the answer to a setup: the exact one, and a simulation for as long as there is none.

import { showAnswer } from "./answer.js";
import { byId, el, fill, problem, say } from "./page.js";
import { Task } from "./tasks.js";

const PREVIEW_AFTER_MS = 250;

export class Solving {
  #exact = new Task(byId("solving"));
  #preview = new Task();
  #timer;
  #hasAnswer = false;

  /** `form(event, asked)` and `answer(event, asked)` take what arrives. `blame(fault)` may show a fault at a control. */
  constructor(handlers) {
    this.handlers = handlers;
    byId("glance").onclick = () => byId("answer").focus();
  }

  /** For another game. */
  clear() {
    this.#hasAnswer = false;
    showAnswer(null);
    glance("");
  }

  /** Cancel all work for the old rules, and ask again. */
  ask(request, delay) {
    this.#stopPreview();
    this.#exact.cancel();
    this.#setState("waiting");
    this.#timer = setTimeout(() => this.#solve(request), delay);
  }

  #solve(asked) {
    let latest = null, refusal = null, setback = null, stall = null, simulation = null;
    const stand = () => {
      const more = setback ? say("SIMULATION_CUT_SHORT") : latest.goesOn ? say("SIMULATION_GOES_ON") : "";
      byId("standing").textContent = refusal ? `${say("STAYS_SIMULATED")} ${refusal.text} ${more}` : say("EXACT_FOLLOWS");
      this.#setState(latest.exact ? "exact" : "simulated");
    };
    const take = (answer) => {
      [latest, stall, this.#hasAnswer] = [answer, null, true];
      showAnswer(answer);
      stand();
      glance(answer.exact ? answer.verdict : `${answer.verdict} (${answer.method})`);
      this.handlers.answer(answer, asked);
    };
    const fail = (fault, isShownElsewhere = false) => {
      this.#stopPreview();
      this.#setState("wrong");
      fill(byId("problem"), !isShownElsewhere && problem(fault), fault.tooLarge && stall && problem(stall));
      glance(fault.heading ?? fault.text);
    };
    const warn = (event) => {
      fill(byId("problem"), problem((stall = event)));
      glance(event.heading ?? event.text);
    };
    const preview = () =>
      (simulation ??= this.#preview.run("/api/preview", asked, { answer: take, stall: warn, problem: (fault) => (setback = fault) }));
    const giveUp = async (fault) => {
      if (latest?.exact) return fail(fault);
      refusal = fault;
      this.#preview.busy = this.#exact.busy;
      if (latest) stand();
      if (!(await preview())) return;
      if (setback && !setback.tooLarge) fail(setback);
      else if (latest && !stall) stand();
      else fail(fault);
    };
    this.#preview.busy = null;
    this.#timer = setTimeout(preview, PREVIEW_AFTER_MS);
    this.#exact.run("/api/odds", asked, {
      form: (form) => {
        this.handlers.form(form, asked);
        const [text] = Object.values(form.problems);
        if (text) fail({ text }, true);
      },
      answer: (answer) => {
        this.#stopPreview();
        take(answer);
      },
      stall: warn,
      problem: (fault) => (fault.tooLarge ? giveUp(fault) : fail(fault, this.handlers.blame(fault) && !fault.excerpt)),
    });
  }

  #stopPreview() {
    clearTimeout(this.#timer);
    this.#preview.cancel();
  }

  /** "waiting", "simulated", "exact" or "wrong". A mistake stays on the page until there is an answer again. */
  #setState(state) {
    const isCurrent = state === "exact" || state === "simulated";
    document.body.dataset.state = state;
    byId("standing").hidden = state !== "simulated";
    if (state !== "waiting" || !this.#hasAnswer) byId("stale").hidden = isCurrent || !this.#hasAnswer;
    if (isCurrent || !this.#hasAnswer) fill(byId("problem"));
  }
}

/** On a phone the answer is below the controls, so its gist stays in sight. */
function glance(text) {
  byId("glance").hidden = !text;
  fill(byId("glance"), el("span", {}, text), el("b", {}, say("SEE_ANSWER")));
}
