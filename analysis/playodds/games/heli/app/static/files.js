// Flights in and out. Whatever there is to ask or to say about a file is in a dialog, and so in view.

import { byId, data, download, el, fill, paragraphs, problem, say, table } from "/static/page.js";
import { Task, upload } from "/static/tasks.js";
import { entries, nameOf, newId } from "./entries.js";
import { youngestButtons } from "./pilots.js";
import { counts, isBlank, launches } from "./steps.js";

const dialog = byId("dialog");
const run = (task, request, handlers) => new Task().run(`/${data.page}/api/${task}`, request, { problem: refuse, ...handlers });
const button = (id, words, onclick) => el("button", { id, type: "button", onclick }, say(words));
const closing = (words) => button("close", words, () => dialog.close());
const comparable = (name) => name.normalize().toLowerCase().replace(/\s+/g, " ").replace(/[.,:;]+$/, "");
const namesake = (pilot, among) => among.find((own) => comparable(nameOf(own)) === comparable(pilot.name));
const flown = (pilot) => (pilot ? String(launches(pilot)) : "–");

function show(title, content, ...buttons) {
  const heading = el("h2", { id: "dialog-title", tabIndex: -1 }, title);
  fill(dialog, heading, content, el("p", { className: "buttons" }, buttons));
  if (!dialog.open) dialog.showModal();
  heading.focus();
}

function refuse(fault) {
  show(say("NO_DOWNLOAD"), problem(fault), closing("CLOSE"));
}

function refuseFile(fault) {
  show(say("NOT_LOADED"), [problem(fault), el("p", {}, say("TRY_TEMPLATE"))], button("dialog-template", "TEMPLATE", template), closing("CLOSE"));
}

function template() {
  run("template", entries.request(), { file: download });
}

function offer(file, { pilots, notes }) {
  const here = entries.pilots.filter((pilot) => !isBlank(pilot));
  const wasRemoved = (pilot) => !namesake(pilot, here) && namesake(pilot, entries.now.pilots.filter((own) => own.removed));
  const boxes = pilots.map((pilot) => el("input", { type: "checkbox", checked: !wasRemoved(pilot), onchange: check }));
  const wanted = () => pilots.filter((_, at) => boxes[at].checked);
  const load = (replaces) => {
    const matched = wanted().map((pilot) => ({ ...pilot, id: namesake(pilot, here)?.id ?? newId() }));
    entries.take({ type: "load", file, replaces, pilots: matched });
    report(entries.latest, notes);
  };
  const [add, replace] = [button("add-flights", "ADD_FLIGHTS", () => load(false)), button("replace-flights", "REPLACE_FLIGHTS", () => load(true))];
  const doubts = el("div", { role: "status" });
  function check() {
    const isCrowded = here.length + wanted().filter((pilot) => !namesake(pilot, here)).length > data.mostPilots;
    // Somebody who downloads the flights each week, and loads them again, would count them twice.
    const isKnown = (pilot) => counts(pilot).every(([own, spot, count]) => namesake(pilot, here)?.[own]?.[spot] >= count);
    replace.disabled = !wanted().length;
    add.disabled = replace.disabled || isCrowded;
    const isRepeat = wanted().length > 0 && wanted().every(isKnown);
    add.classList.toggle("main", !isRepeat);
    const lines = [isCrowded && say("TOO_MANY_TO_ADD"), isRepeat && say("HERE_ALREADY")];
    fill(doubts, paragraphs([...lines.filter(Boolean), ...notes]));
  }
  check();
  if (!add.disabled && !here.some(launches) && !pilots.some(wasRemoved)) return load(false);
  const rows = [
    [say("PILOT_COLUMN"), say("ON_THE_PAGE"), say("IN_THE_FILE")],
    ...pilots.map((pilot, at) => [el("label", {}, boxes[at], pilot.name), flown(namesake(pilot, here)), flown(pilot)]),
    ...here.filter((own) => !pilots.some((pilot) => namesake(pilot, [own]))).map((own) => [nameOf(own), flown(own), flown()]),
  ];
  show(say("ADD_OR_REPLACE", { file }), [table(rows, say("FLIGHTS")), doubts], add, replace, closing("CANCEL"));
}

function report(step, notes) {
  const rows = [[say("PILOT_COLUMN"), say("FLIGHTS_NOW")], ...entries.pilots.map((pilot) => [nameOf(pilot), flown(pilot)])];
  const question = !entries.youngest && [el("p", { className: "asking" }, say("WHO_IS_YOUNGEST")), youngestButtons()];
  question?.[1]?.addEventListener("click", () => entries.youngest && dialog.close());
  const undo = () => {
    entries.toggle(step);
    dialog.close();
  };
  const content = [table(rows, say("FLIGHTS")), el("div", { role: "status" }, paragraphs(notes)), question];
  show(say(step.replaces ? "REPLACED_BY" : "ADDED_FROM", step), content, closing("CLOSE"), button("undo-file", "UNDO", undo));
}

byId("choose").onclick = () => byId("import").click(); // a file input would speak the browser's language
byId("import").onchange = ({ target }) =>
  upload(target, "/api/upload", { game: data.page }, {
    problem: refuseFile,
    upload: ({ name, text }) => run("flights-in", { name, text }, { problem: refuseFile, pilots: (found) => offer(name, found) }),
  });
byId("export").onclick = () => run("flights-out", entries.request(), { file: download });
byId("template").onclick = template;
byId("clear").onclick = () => entries.pilots.some(launches) && entries.take({ type: "clear" });
