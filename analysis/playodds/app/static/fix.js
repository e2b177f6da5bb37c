// Asking for a fix, and applying it.

import { byId, details, el, fill, paragraphs, problem, say } from "./page.js";
import { Task } from "./tasks.js";

const AMOUNTS = ["average", "minutes"];
const UNITS = ["points", "turns", "minutes"]; // the goals that take an average

export class Fix {
  #task = new Task(byId("fixing"));
  #offered = "";

  /** `edit(key, text, isTyping)` changes the setup. */
  constructor(setup, edit) {
    this.setup = setup;
    byId("goal").onchange = ({ target }) => edit("@goal", target.value);
    for (const id of AMOUNTS) byId(id).oninput = ({ target }) => edit(`@${id}`, target.value.trim() || undefined, true);
  }

  /** With null, there is no game to ask about. */
  offer(form) {
    const { fixes = [], goals = [], timed } = form ?? {};
    byId("fix").hidden = !fixes.length;
    byId("timed").hidden = !timed;
    if (this.#offered !== (this.#offered = JSON.stringify([fixes, goals]))) {
      fill(byId("goal"), goals.map(([value, label]) => el("option", { value }, label)));
      fill(byId("fixes"), fixes.map(([name, label]) => el("button", { type: "button", id: name, onclick: () => this.#ask(name) }, label)));
    }
    this.#showWish();
  }

  /** Advice holds only for the rules and the wish that it was asked for. */
  forget() {
    fill(byId("advice"), this.#task.isRunning && el("p", {}, say("SEARCH_STOPPED")));
    this.#task.cancel();
    this.#showWish();
  }

  #showWish() {
    byId("goal").value = this.setup.changes["@goal"] ?? byId("goal").options[0]?.value;
    byId("averaged").hidden = !UNITS.includes(byId("goal").value);
    for (const id of AMOUNTS) {
      const text = this.setup.changes[`@${id}`] ?? "";
      if (byId(id).value.trim() !== text) byId(id).value = text;
    }
  }

  #ask(fix) {
    const show = (...parts) => fill(byId("advice"), parts).firstElementChild?.scrollIntoView({ block: "center" });
    show();
    this.#task.run("/api/fix", { ...this.setup.request, fix }, {
      fix: (advice) => show(this.#drawn(advice)),
      problem: (fault) => show(problem(fault)),
    });
  }

  #drawn({ summary, remarks, changes }) {
    const applied = () => {
      this.#task.cancel();
      this.setup.change({ ...this.setup.changes, ...changes });
      const link = el("button", { type: "button", onclick: () => byId("answer").focus() }, say("SEE_ANSWER"));
      fill(byId("advice"), paragraphs([summary.title, ...remarks, say("APPLIED")]), link).focus({ preventScroll: true });
    };
    const heading = el("summary", {}, el("b", {}, say("DETAILS")));
    return [
      el("p", { className: "lead" }, summary.title),
      remarks.map((line) => el("p", { className: "notice" }, line)),
      changes && el("p", {}, el("button", { type: "button", id: "apply", className: "main", onclick: applied }, say("APPLY"))),
      paragraphs(summary.lines),
      el("details", { className: "fold" }, heading, details({ ...summary, lines: [] }, say("FIX"))),
    ];
  }
}
