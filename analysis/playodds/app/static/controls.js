// The controls for a game's keys. Each shows the value that the answer uses, or what was typed until that is accepted.

import { byId, complain, el, fill, say } from "./page.js";
import { without } from "./setup.js";

export class Controls {
  #drawn = new Map();
  #controls = [];
  #accepted = {};
  #typing = null;

  /** `changes()` gives the user's texts by key. `edit(key, text, isTyping)` and `upload(key, input)` take new ones. */
  constructor({ changes, edit, upload }) {
    Object.assign(this, { changes, edit, upload });
    byId("rules").addEventListener("focusout", () => setTimeout(() => this.showValues(this.#typing === document.activeElement)));
  }

  has(key) {
    return this.#drawn.has(key);
  }

  /** The key that says the same thing in another way, if any. */
  replacedBy(key) {
    return this.#controls.find((own) => own.key === key)?.replaces;
  }

  /** For the `answered` changes. Only what has changed its shape is drawn again, so typing is never interrupted. */
  show(controls, answered, problems) {
    const focused = document.activeElement?.id;
    const before = this.#drawn;
    this.#controls = controls;
    this.#accepted = without(answered, ...Object.keys(problems));
    this.#drawn = new Map();
    for (const control of controls) {
      const shape = JSON.stringify({ ...control, text: null });
      const known = before.get(control.key);
      this.#drawn.set(control.key, known?.shape === shape ? known : { shape, ...this.#draw(control) });
    }
    for (const [id, folded] of [["controls", false], ["more-controls", true]]) {
      const boxes = controls.filter((own) => own.folded === folded).map((own) => this.#drawn.get(own.key).box);
      for (const old of [...byId(id).children]) if (!boxes.includes(old)) old.remove();
      boxes.forEach((box, at) => byId(id).children[at] !== box && byId(id).insertBefore(box, byId(id).children[at]));
    }
    byId("more").hidden = !controls.some((control) => control.folded);
    this.showValues(true);
    this.showProblems(Object.fromEntries(Object.entries(problems).map(([key, text]) => [key, { text }])));
    if (focused && document.activeElement === document.body) byId(focused)?.focus();
  }

  /** While the typing `goesOn`, its input is left alone. */
  showValues(goesOn = false) {
    if (!goesOn) this.#typing = null;
    for (const control of this.#controls) {
      const { box, inputs, file } = this.#drawn.get(control.key);
      const typed = this.changes()[control.key];
      const pending = JSON.stringify(typed) === JSON.stringify(this.#accepted[control.key]) ? undefined : typed;
      box.classList.toggle("edited", typed !== undefined);
      if (file) this.#showFile(control, file, typed);
      else inputs.forEach((input, seat) => {
        const own = control.seats ? control.text[seat] : control.text;
        if (input === this.#typing) input.placeholder = own; // what an emptied control stands for
        else put(input, (control.seats ? Array.isArray(pending) && pending[seat] : pending) || own);
      });
    }
  }

  /** `faults` has a message for each key that is wrong. */
  showProblems(faults) {
    for (const [key, { inputs, message }] of this.#drawn) {
      complain(message, inputs, faults[key]);
      if (faults[key] && byId("more").contains(message)) byId("more").open = true;
    }
  }

  #draw(control) {
    const id = `key-${control.key.replace("@", "of-")}`;
    const hint = control.hint && el("p", { id: `${id}-hint`, className: "note" }, control.hint);
    const name = [control.label, control.unit && el("span", { className: "unit" }, ` (${control.unit})`)];
    const message = el("div", { id: `${id}-problem`, role: "alert" });
    const inputs = (control.seats ?? [null]).map((_, seat) => this.#input(control, control.seats ? `${id}-${seat}` : id, seat));
    for (const input of inputs) input.setAttribute("aria-describedby", hint ? `${hint.id} ${message.id}` : message.id);
    if (control.seats) {
      const cells = inputs.map((input, seat) => el("label", {}, el("span", {}, control.seats[seat]), input));
      const row = el("div", { className: `seats ${control.choices.length ? "wide" : control.kind}` }, cells);
      return { inputs, message, box: el("fieldset", { className: "control" }, el("legend", {}, name), row, hint, message) };
    }
    const field = control.kind === "number" ? withSteps(inputs[0], control.label) : inputs[0];
    const file = control.kind === "upload" && el("p");
    const label = el("label", { htmlFor: id }, name);
    const className = `control ${control.choices.length ? "choice" : control.kind}`;
    return { inputs, message, file, box: el("div", { className }, label, field, file, hint, message) };
  }

  #input({ key, kind, choices, seats }, id, seat) {
    const send = (text, isTyping) => {
      if (!seats) return this.edit(key, text.trim() ? text : undefined, isTyping);
      const before = Array.isArray(this.changes()[key]) ? this.changes()[key] : [];
      const texts = seats.map((_, at) => (at === seat ? text.trim() : before[at] ?? ""));
      this.edit(key, texts.some(Boolean) ? texts : undefined, isTyping);
    };
    if (choices.length) {
      const options = choices.map(([value, label]) => el("option", { value }, label));
      return el("select", { id, onchange: (event) => send(event.target.value) }, options);
    }
    if (kind === "switch") return el("input", { id, type: "checkbox", onchange: (event) => send(String(event.target.checked)) });
    if (kind === "upload") return el("input", { id, type: "file", onchange: (event) => this.upload(key, event.target) });
    const input = el(kind === "value" ? "textarea" : "input", { id, autocomplete: "off", spellcheck: false });
    input.readOnly = kind === "locked";
    input.oninput = (event) => {
      this.#typing = input;
      send(input.value, event.isTrusted);
    };
    if (kind === "number") {
      input.inputMode = "decimal";
      input.onkeydown = (event) => {
        const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        if (by) event.preventDefault(), step(input, by);
      };
    }
    return input;
  }

  #showFile(control, place, typed) {
    const name = typed?.name ?? control.text;
    if (place.dataset.shown === `${Boolean(typed)}${name}`) return;
    place.dataset.shown = `${Boolean(typed)}${name}`;
    const remove = () => {
      place.previousElementSibling.focus();
      this.edit(control.key, undefined);
    };
    fill(place, typed ? el("button", { type: "button", className: "small", onclick: remove }, say("REMOVE_FILE", { name })) : name);
  }
}

function put(input, text) {
  if (input.type === "checkbox") input.checked = text === "true";
  else if (input.value !== text) input.value = text;
  input.placeholder = "";
}

/** By the finest decimal place that the control has shown, within two digits: 0.25 goes to 0.26, and 0.3 on to 0.31. */
function step(input, by) {
  const text = input.value.replace(",", ".");
  if (Number.isNaN(Number(text))) return;
  const decimals = Math.min(text.split(".")[1]?.length ?? 0, 1 - Math.floor(Math.log10(Math.abs(text))));
  input.dataset.decimals = Math.max(input.dataset.decimals ?? 0, decimals);
  input.value = Number((Number(text) + by / 10 ** input.dataset.decimals).toFixed(12));
  input.dispatchEvent(new Event("input"));
}

/** The buttons are for fingers. The keyboard has the arrow keys, and so passes them over. */
function withSteps(input, label) {
  const button = (sign, by, words) =>
    el("button", { type: "button", tabIndex: -1, "aria-label": say(words, { label }), onclick: () => step(input, by) }, sign);
  return el("div", { className: "steps" }, button("−", -1, "LESS"), input, button("+", 1, "MORE"));
}
