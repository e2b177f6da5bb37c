// What every page needs: its words, its saved entries, and elements. Text is only ever added as text, never as markup.

export const data = JSON.parse(document.getElementById("data").textContent);
export const byId = (id) => document.getElementById(id);

export function say(name, fields = {}) {
  return data.words[name].replace(/\{(\w+)\}/g, (_, field) => fields[field]);
}

/** A new element. A name with a hyphen, or `role`, is an attribute, and any other a property. */
export function el(tag, settings = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(settings)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, ...children);
}

/** Replace an element's children. Whatever had the focus gets it back, if one of the new ones has its id. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.id;
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  if (focused) byId(focused)?.focus({ preventScroll: true });
  return element;
}

/** Set a text only if it is new, so that a screen reader does not read it out again. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function table([header, ...rows], label) {
  const heading = (text) => (text ? el("th", { scope: "col" }, text) : el("td"));
  const row = ([name, ...cells]) => el("tr", {}, el("th", { scope: "row" }, name), cells.map((text) => el("td", {}, text)));
  const whole = el("table", {}, el("thead", {}, el("tr", {}, header.map(heading))), el("tbody", {}, rows.map(row)));
  return el("div", { className: "table", tabIndex: 0, role: "group", "aria-label": label }, whole);
}

export const paragraphs = (lines) => lines.map((line) => el("p", {}, line));

/** The table, sentences and assumptions of a result's summary. */
export function details(summary, label) {
  const assumed = summary.assumptions.map((line) => el("li", {}, line));
  return [table(summary.rows, label), paragraphs(summary.lines), assumed.length && el("ul", { className: "note" }, assumed)];
}

export function problem({ text, heading, line, excerpt }) {
  const code = ([number, own]) => el(number === line ? "mark" : "span", {}, `${String(number).padStart(4)}  ${own}\n`);
  return el(
    "div",
    { className: "problem" },
    heading && el("b", {}, heading),
    el("p", {}, text),
    excerpt && el("pre", {}, excerpt.map(code)),
  );
}

/** Show what is wrong with some inputs in `place`, or with nothing given, that all is well. */
export function complain(place, inputs, fault) {
  if (place.textContent !== (fault?.text ?? "")) fill(place, fault && problem({ text: fault.text }));
  for (const input of inputs) input.setAttribute("aria-invalid", Boolean(fault));
}

export const saved = {
  get(name, fallback) {
    try {
      return JSON.parse(localStorage.getItem(`playodds:${name}`)) ?? fallback;
    } catch {
      return fallback;
    }
  },
  /** False if the browser refuses. */
  set(name, value) {
    try {
      localStorage.setItem(`playodds:${name}`, JSON.stringify(value));
      return true;
    } catch {
      byId("unsaved").hidden = false;
      return false;
    }
  },
  /** Call `react` when another tab saves under a name, so that neither overwrites the other's entries. */
  follow(react) {
    addEventListener("storage", (event) => react(event.key?.replace("playodds:", "")));
  },
};

export function download({ name, text }) {
  const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
