// The controls for a game's keys. A control shows what the user typed, or else the game's own value.

import { byId, complain, el, fill, say } from "./page.js";

export class Controls {
  #drawn = new Map();
  #controls = [];

  /** `changes()` gives the user's texts by key. `edit(key, text, isTyping)` and `upload(key, input)` take new ones. */
  constructor({ changes, edit, upload }) {
    Object.assign(this, { changes, edit, upload });
    byId("rules").addEventListener("focusout", () => setTimeout(() => this.showValues()));
  }

  /** A key's label, then each of some texts as its control shows them. */
  worded(key, ...texts) {
    const control = this.#controls.find((own) => own.key === key);
    const words = new Map(control?.choices);
    return [control?.label ?? key, ...texts.map((own) => [own].flat().filter(Boolean).map((one) => words.get(one) ?? one).join(", "))];
  }

  /** Only what has changed its shape is drawn again, so that typing is never interrupted. */
  show(controls) {
    const focused = document.activeElement?.id;
    const before = this.#drawn;
    this.#controls = controls;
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
    this.showValues();
    if (focused && document.activeElement === document.body) byId(focused)?.focus();
  }

  showValues() {
    for (const control of this.#controls) {
      const { box, inputs, file } = this.#drawn.get(control.key);
      const typed = this.changes()[control.key];
      box.classList.toggle("changed", typed !== undefined);
      if (file) this.#showFile(control, file, typed);
      else inputs.forEach((input, seat) => put(input, control.seats ? typed?.[seat] || control.text[seat] : typed ?? control.text));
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
    const message = el("div", { id: `${id}-problem`, role: "alert" });
    const inputs = (control.seats ?? [null]).map((_, seat) => this.#input(control, control.seats ? `${id}-${seat}` : id, seat));
    for (const input of inputs) input.setAttribute("aria-describedby", hint ? `${hint.id} ${message.id}` : message.id);
    if (control.seats) {
      const cells = inputs.map((input, seat) => el("label", {}, el("span", {}, control.seats[seat]), input));
      const row = el("div", { className: `seats ${control.choices.length ? "wide" : control.kind}` }, cells);
      return { inputs, message, box: el("fieldset", { className: "control" }, el("legend", {}, control.label), row, hint, message) };
    }
    const field = control.kind === "number" ? withSteps(inputs[0], control.label) : inputs[0];
    const file = control.kind === "upload" && el("p");
    const label = el("label", { htmlFor: id }, control.label);
    const className = `control ${control.choices.length ? "choice" : control.kind}`;
    return { inputs, message, file, box: el("div", { className }, label, field, file, hint, message) };
  }

  #input({ key, kind, choices, seats }, id, seat) {
    const send = (text, isTyping) => {
      if (!seats) return this.edit(key, text.trim() ? text : undefined, isTyping);
      const before = this.changes()[key] ?? [];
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
    input.oninput = (event) => send(input.value, event.isTrusted);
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
  else if (input.value !== text && (input !== document.activeElement || input.tagName === "SELECT")) input.value = text;
}

function step(input, by) {
  const number = Number(input.value.replace(",", "."));
  if (Number.isNaN(number)) return;
  input.value = Number((number + by).toPrecision(12));
  input.dispatchEvent(new Event("input"));
}

/** The buttons are for fingers. The keyboard has the arrow keys, and so passes them over. */
function withSteps(input, label) {
  const button = (sign, by, words) =>
    el("button", { type: "button", tabIndex: -1, "aria-label": say(words, { label }), onclick: () => step(input, by) }, sign);
  return el("div", { className: "steps" }, button("−", -1, "LESS"), input, button("+", 1, "MORE"));
}
