// Asking for a fix, and applying it.

import { byId, complain, details, el, fill, problem, saved, say } from "./page.js";
import { Task } from "./tasks.js";

export class Fix {
  #task = new Task(byId("fixing"));
  #offered = "";

  /** `request()` gives the game and its changes, and `apply(changes)` takes more of them. */
  constructor({ request, apply }) {
    Object.assign(this, { request, apply });
    byId("minutes").value = saved.get("minutes", "");
    for (const id of ["goal", "minutes"]) {
      byId(id).addEventListener("input", () => {
        saved.set(id, byId(id).value);
        this.forget();
      });
    }
  }

  offer({ fixes, goals, timed }) {
    byId("fix").hidden = !fixes.length;
    byId("timed").hidden = !timed;
    if (this.#offered === (this.#offered = JSON.stringify([fixes, goals]))) return;
    fill(byId("goal"), goals.map(([value, label]) => el("option", { value, selected: value === saved.get("goal") }, label)));
    fill(byId("fixes"), fixes.map(([name, label]) => el("button", { type: "button", id: name, onclick: () => this.#ask(name) }, label)));
  }

  /** Advice holds only for the rules that it was asked for. */
  forget() {
    this.#task.cancel();
    fill(byId("advice"));
    complain(byId("minutes-problem"), [byId("minutes")]);
  }

  #ask(fix) {
    this.forget();
    const objective = { fix, goal: byId("goal").value, minutes: byId("timed").hidden ? "" : byId("minutes").value.trim() };
    this.#task.run("/api/fix", { ...this.request(), ...objective }, {
      fix: (advice) => this.#show(advice),
      problem: (fault) =>
        fault.key ? complain(byId("minutes-problem"), [byId("minutes")], fault) : fill(byId("advice"), problem(fault)),
    });
  }

  #show({ summary, changes }) {
    const applied = () => {
      this.apply(changes);
      fill(byId("advice"), el("p", {}, summary.title), el("p", {}, el("a", { href: "#answer" }, say("APPLIED"))));
      byId("advice").focus({ preventScroll: true });
    };
    const heading = el("summary", {}, el("b", {}, say("DETAILS")));
    fill(
      byId("advice"),
      el("p", { className: "lead" }, summary.title),
      changes && el("p", {}, el("button", { type: "button", id: "apply", className: "main", onclick: applied }, say("APPLY"))),
      summary.lines.map((line) => el("p", {}, line)),
      el("details", { className: "fold" }, heading, details({ ...summary, lines: [] }, say("FIX"))),
    );
  }
}
