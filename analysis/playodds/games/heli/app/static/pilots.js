// The pilots' rows, and the question who is the youngest.

import { byId, data, el, fill, say, write } from "/static/page.js";
import { entries, nameOf, newId } from "./entries.js";

const FEWEST_PILOTS = 2;
// A removed pilot's row stays until a reload, so that the next one's ✕ does not slide under the finger.
const removedHere = new Set();
let drawn;

const stepOn = (type, pilot) => ({ type, id: pilot.id, name: nameOf(pilot) });
const current = (id) => entries.now.pilots.find((pilot) => pilot.id === id);
const removal = ({ id }) => entries.log.findLast((step) => step.type === "remove" && step.id === id && !step.undone);

export const canRace = () => entries.pilots.length >= FEWEST_PILOTS && entries.pilots.length <= data.mostPilots;

/** A button for each pilot, to answer who is the youngest. */
export function youngestButtons() {
  const button = (pilot) => el("button", { type: "button", onclick: () => entries.take(stepOn("youngest", pilot)) }, nameOf(pilot));
  return el("p", { className: "buttons", role: "group", "aria-label": say("WHO_IS_YOUNGEST") }, entries.pilots.map(button));
}

function row({ id }, index) {
  const name = el("input", { id: `name-${index}`, className: "name", maxLength: 200, autocomplete: "off" });
  entries.typing(name, (text) => ({ type: "rename", id, name: text }));
  const youngest = el("input", { id: `youngest-${index}`, type: "radio", name: "youngest" });
  youngest.onchange = () => entries.take(stepOn("youngest", current(id)));
  const remove = el("button", { id: `remove-${index}`, type: "button" }, "✕");
  remove.onclick = () => {
    removedHere.add(id);
    entries.take(stepOn("remove", current(id)));
    byId(`back-${id}`).focus({ preventScroll: true });
  };
  return el("div", { className: "pilot" }, name, el("label", {}, youngest, say("YOUNGEST")), remove);
}

function removedRow(pilot) {
  const undo = () => entries.toggle(removal(pilot));
  const button = el("button", { id: `back-${pilot.id}`, type: "button", onclick: undo }, say("UNDO"));
  return el("div", { className: "pilot removed" }, el("span", {}, say("REMOVED", { name: nameOf(pilot) })), button);
}

function draw() {
  const { pilots, youngest } = entries;
  const rows = entries.now.pilots.filter((pilot) => !pilot.removed || (removedHere.has(pilot.id) && removal(pilot)));
  const shape = rows.map((pilot) => [pilot.id, pilot.removed]).join();
  if (shape !== drawn) fill(byId("pilots"), rows.map((pilot) => (pilot.removed ? removedRow(pilot) : row(pilot, pilots.indexOf(pilot)))));
  drawn = shape;
  pilots.forEach((pilot, index) => {
    const [name, radio, remove] = ["name", "youngest", "remove"].map((part) => byId(`${part}-${index}`));
    if (name.value !== pilot.name) name.value = pilot.name;
    name.placeholder = say("PILOT", { number: pilot.number });
    name.setAttribute("aria-label", name.placeholder);
    radio.checked = pilot === youngest;
    radio.setAttribute("aria-label", say("IS_YOUNGEST", { name: nameOf(pilot) }));
    remove.hidden = pilots.length <= FEWEST_PILOTS;
    remove.setAttribute("aria-label", say("REMOVE_PILOT", { name: nameOf(pilot) }));
  });
  write(byId("begins"), youngest ? say("BEGINS", { name: nameOf(youngest) }) : say("WHO_IS_YOUNGEST"));
  byId("begins").classList.toggle("asking", !youngest);
  byId("add").disabled = pilots.length >= data.mostPilots;
}

byId("add").onclick = () => {
  entries.take({ type: "add", id: newId() });
  byId(`name-${entries.pilots.length - 1}`).focus();
};
entries.watch(draw);
