// The toy count: three questions, and the count that follows from them.

import { byId, details, el, fill, problem, say } from "./page.js";
import { without } from "./setup.js";
import { Task } from "./tasks.js";

const MINUTES = ["5", "10", "15", "20", "30", "45", "60"];

export class Count {
  #task = new Task(byId("counting"));
  #asked = "";
  #offered = "";
  #advice = null;
  #toys = null; // in the rules now

  /** `edit(key, text)` changes the setup. */
  constructor(setup, edit) {
    Object.assign(this, { setup, edit });
    byId("matters").onchange = ({ target }) => edit("@goal", target.value);
    byId("time").onchange = ({ target }) => edit("@minutes", target.value || undefined);
  }

  /** With null, there is no game to ask about. */
  offer(form) {
    byId("questions").hidden = byId("count").hidden = !form?.children.length;
    if (byId("count").hidden) return this.forget();
    const used = (key) => (key in form.problems ? null : form.controls.find((own) => own.key === key)?.text);
    const child = (count) => {
      const onchange = () => this.edit("players", String(count));
      return el("label", {}, el("input", { type: "radio", name: "children", id: `children-${count}`, value: count, onchange }), String(count));
    };
    if (this.#offered !== (this.#offered = JSON.stringify([form.children, form.goals]))) {
      fill(byId("children"), form.children.map(child));
      fill(byId("matters"), form.goals.map(([value, label]) => el("option", { value }, label)));
    }
    for (const input of byId("children").querySelectorAll("input")) input.checked = input.value === used("players");
    byId("time").parentElement.hidden = !form.timed;
    this.#toys = used("toys");
    this.#draw();
    this.ask();
  }

  /** The count does not depend on the number of toys in the rules, so taking the advice asks nothing anew. */
  ask() {
    if (byId("count").hidden) return;
    const { "@goal": goal = byId("matters").options[0].value, "@minutes": minutes = "" } = this.setup.changes;
    const times = [...new Set(["", ...MINUTES, minutes])];
    fill(byId("time"), times.map((value) => el("option", { value }, value ? say("SO_MANY_MINUTES", { minutes: value }) : say("NO_LIMIT"))));
    byId("time").value = minutes;
    byId("matters").value = goal;
    const request = { game: this.setup.game, changes: without(this.setup.changes, "toys") };
    if (this.#asked === (this.#asked = JSON.stringify(request))) return;
    byId("count").ariaBusy = true;
    const take = (advice) => {
      this.#advice = advice;
      byId("count").ariaBusy = false;
      this.#draw();
    };
    // The search for a house rule may fail after the count has come, which then stands.
    const fail = (fault) => take(byId("count").ariaBusy === "true" ? fault : { ...this.#advice, standing: `${this.#advice.standing} ${say("NO_HOUSE_RULES")}` });
    this.#task.run("/api/toys", request, { count: take, problem: fail });
  }

  forget() {
    this.#task.cancel();
    this.#asked = "";
    this.#advice = null;
    this.#draw();
  }

  #draw() {
    const advice = this.#advice?.type === "count" && this.#advice;
    const method = advice && el("span", { className: advice.exact ? "badge" : "badge simulated" }, advice.method);
    fill(byId("advised"), advice ? [advice.count && el("b", {}, advice.count), " ", method] : this.#advice && problem(this.#advice));
    const others = advice && advice.others.map((own, at) => el("div", { className: "other" }, this.#offer(own, `other-count-${at}`)));
    fill(byId("reasons"), advice && [this.#offer(advice.advised, "use-count", "main"), advice.standing && el("p", {}, advice.standing), others]);
    byId("counts").hidden = !advice;
    fill(byId("counts").lastElementChild, advice && details(advice.summary, say("OTHER_COUNTS")));
  }

  /** The button stays when its count is in use, so that it keeps the focus. */
  #offer({ text, toys, button, used }, id, className = "") {
    const isUsed = toys === this.#toys;
    const onclick = () => isUsed || this.edit("toys", toys);
    return [el("p", {}, text), toys && el("button", { type: "button", id, className, onclick, "aria-disabled": isUsed }, isUsed ? used : button)];
  }
}
