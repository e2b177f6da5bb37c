// Undoing: the latest step in a bar that is always in view, and all steps in a list.

import { byId, el, fill, say } from "/static/page.js";
import { entries } from "./entries.js";
import { spotWords } from "./landings.js";

const WORDS = {
  board: ({ key }) => say(key === "fields" ? "TRACK_TYPED" : "SPOTS_TYPED"),
  add: () => say("ADDED"),
  rename: ({ name }) => (name.trim() ? say("NAMED", { name }) : say("UNNAMED")),
  remove: (step) => say("REMOVED", step),
  youngest: (step) => say("IS_YOUNGEST", step),
  land: ({ name, spot }) => say("NOTED", { name, spot: spotWords(spot) }),
  clear: () => say("CLEARED"),
  load: ({ file, replaces }) => say(replaces ? "REPLACED_BY" : "ADDED_FROM", { file }),
};
const words = (step) => step.what ?? WORDS[step.type](step);

function drawBar() {
  const undone = entries.takenBack.at(-1);
  byId("latest").textContent = undone ? say("UNDONE", { what: words(undone) }) : entries.latest ? words(entries.latest) : "";
  byId("redo").hidden = !undone;
  byId("undo").setAttribute("aria-disabled", !entries.latest); // a disabled button would lose the focus
}

function drawList() {
  const item = (step, index) => {
    const settings = { id: `step-${index}`, type: "button", "aria-describedby": `step-${index}-words`, onclick: () => entries.toggle(step) };
    return el("li", {}, el(step.undone ? "del" : "span", { id: `step-${index}-words` }, words(step)), el("button", settings, say(step.undone ? "REDO" : "UNDO")));
  };
  fill(byId("steps"), byId("history").open && entries.log.map(item).reverse());
}

byId("undo").onclick = () => entries.latest && entries.toggle(entries.latest);
byId("redo").onclick = () => {
  entries.toggle(entries.takenBack.at(-1));
  if (byId("redo").hidden) byId("undo").focus();
};
byId("history").ontoggle = drawList;
entries.watch(drawBar);
entries.watch(drawList);
