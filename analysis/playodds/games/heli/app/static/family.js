// The family's page. A tap is counted and saved at once, whether or not the server is there.

import { byId, complain, data, download, el, fill, problem, saved, say, write } from "/static/page.js";
import { follow, Task, upload } from "/static/tasks.js";
import { Entries, SAVED_AS } from "./entries.js";
import { showNoStart, showStart } from "./start.js";

const SETTLE_MS = 150;
const entries = new Entries();
const solving = new Task(byId("solving"));
const api = (task) => `/${data.page}/api/${task}`;
const nameOf = (index) => entries.pilots[index].name.trim() || say("PILOT", { number: index + 1 });
let timer, answer;

/** Do something to the entries, save them, and ask again. */
function change(action, { redraw = false } = {}) {
  action();
  entries.save();
  if (redraw) drawPilots();
  drawCounts();
  refresh(SETTLE_MS);
}

function refresh(delay = 0) {
  clearTimeout(timer);
  solving.cancel();
  setState("waiting");
  timer = setTimeout(solve, delay);
}

function setState(state) {
  document.body.dataset.state = state;
  byId("all-odds").disabled = state === "waiting";
}

function solve() {
  const stop = (text) => {
    showNoStart(text);
    answer = null;
    setState("missing");
  };
  fill(byId("problem"));
  solving.run(api("start"), entries.request(), {
    form({ spots, board, problems }) {
      drawSpots(spots);
      write(byId("board"), problems.fields ? "" : board);
      const inputs = { fields: [byId("fields")], spots: [byId("spots")], names: byId("pilots").querySelectorAll(".name") };
      for (const [part, own] of Object.entries(inputs)) complain(byId(`${part}-problem`), own, problems[part] && { text: problems[part] });
      if (Object.keys(problems).length) stop(Object.values(problems)[0]);
    },
    wait: ({ text }) => stop(text),
    start(event) {
      const hasRange = event.seats.every((seat) => seat.range);
      // The old range stays, dimmed, until the new one is there: the bar should move, and not blink.
      const old = (seat) => answer?.seats.find((own) => own.name === seat.name)?.range;
      answer = hasRange ? event : { ...event, seats: event.seats.map((seat) => ({ ...seat, range: old(seat) })) };
      showStart(answer);
      setState(hasRange ? "done" : "rough");
    },
    problem(fault) {
      stop("");
      fill(byId("problem"), problem(fault));
      write(byId("gist"), fault.text);
    },
  });
}

function drawPilots() {
  const row = (pilot, index) => {
    const label = say("PILOT", { number: index + 1 });
    const name = el("input", { id: `name-${index}`, className: "name", value: pilot.name, placeholder: label, maxLength: 200, autocomplete: "off" });
    name.setAttribute("aria-label", label);
    name.oninput = () => change(() => (pilot.name = name.value));
    const youngest = el("input", { id: `youngest-${index}`, type: "radio", name: "youngest", checked: index === entries.youngest });
    youngest.onchange = () => change(() => (entries.youngest = index));
    const remove = el("button", { id: `remove-${index}`, type: "button", hidden: entries.pilots.length <= 2 }, "✕");
    remove.onclick = () => {
      act(() => entries.remove(index, say("REMOVED", { name: nameOf(index) })));
      byId("add").focus();
    };
    return el("div", { className: "pilot" }, name, el("label", {}, youngest, say("YOUNGEST")), remove);
  };
  const flyer = (_, index) => {
    const radio = el("input", { id: `flying-${index}`, type: "radio", name: "flying" });
    radio.onchange = () => {
      entries.flying = index;
      entries.save();
      drawCounts();
    };
    return el("label", {}, radio, el("span"), el("small"));
  };
  fill(byId("pilots"), entries.pilots.map(row));
  fill(byId("flyers"), entries.pilots.map(flyer));
  byId("add").hidden = entries.pilots.length >= data.mostPilots;
}

function drawSpots(spots) {
  if ([...byId("calculating").children].map((button) => button.dataset.spot).join() === spots.join()) return;
  const printed = (spot) => spot.replace("x", "×").replace("-", "−");
  const button = (spot) => el("button", { type: "button", id: `spot${spot}`, "data-spot": spot }, el("span", {}, printed(spot)), " ", el("small"));
  fill(byId("calculating"), spots.map(button));
  drawCounts();
}

function drawCounts() {
  entries.pilots.forEach((pilot, index) => {
    const [radio, name, count] = byId("flyers").children[index].children;
    radio.checked = index === entries.flying;
    name.textContent = nameOf(index);
    count.textContent = Object.values(pilot.landings).reduce((sum, own) => sum + own, 0);
    byId(`youngest-${index}`).setAttribute("aria-label", say("IS_YOUNGEST", { name: nameOf(index) }));
    byId(`remove-${index}`).setAttribute("aria-label", say("REMOVE_PILOT", { name: nameOf(index) }));
  });
  for (const button of document.querySelectorAll("[data-spot]")) {
    button.lastElementChild.textContent = entries.pilots[entries.flying].landings[button.dataset.spot] ?? "";
  }
  byId("undo").setAttribute("aria-disabled", !entries.steps.length); // a disabled button would lose the focus
}

function drawAll() {
  for (const id of ["fields", "spots"]) byId(id).value = entries[id];
  drawPilots();
  drawCounts();
  write(byId("latest"), entries.steps.at(-1)?.what ?? "");
  refresh();
}

/** A change that Undo can take back. */
function act(action, redraw = true) {
  change(action, { redraw });
  byId("latest").textContent = entries.steps.at(-1).what;
  fill(byId("file-news"));
}

function undo() {
  if (!entries.steps.length) return;
  change(() => write(byId("latest"), say("UNDONE", { what: entries.undo() })), { redraw: true });
  fill(byId("file-news"));
}

/** The same for one far from the Undo button, which gets its own. */
function actOnAll(action) {
  act(action);
  const button = el("button", { type: "button", className: "small", onclick: undo }, say("UNDO"));
  fill(byId("file-news"), el("p", {}, entries.steps.at(-1).what, " ", button));
}

const fileProblem = (fault) => fill(byId("file-news"), problem(fault));

for (const id of ["fields", "spots"]) byId(id).oninput = () => change(() => (entries[id] = byId(id).value));
byId("landings").onclick = ({ target }) => {
  const button = target.closest("[data-spot]");
  const what = button && say("NOTED", { name: nameOf(entries.flying), spot: button.firstElementChild.textContent });
  if (button) act(() => entries.land(button.dataset.spot, what), false);
};
byId("undo").onclick = undo;
byId("add").onclick = () => {
  change(() => entries.add(), { redraw: true });
  byId(`name-${entries.pilots.length - 1}`).focus();
};
byId("clear").onclick = () => actOnAll(() => entries.clear(say("CLEARED")));
byId("export").onclick = () => new Task().run(api("flights-out"), entries.request(), { file: download, problem: fileProblem });
byId("import").onchange = ({ target }) =>
  upload(target, "/api/upload", { game: data.page }, {
    problem: fileProblem,
    upload: ({ name, text }) =>
      new Task().run(api("flights-in"), { name, text }, {
        problem: fileProblem,
        pilots: ({ pilots }) => actOnAll(() => entries.take(pilots, say("IMPORTED", { name }))),
      }),
  });
byId("all-odds").onclick = () => {
  saved.set(`changes:${data.page}`, answer.changes);
  location.href = `/?${new URLSearchParams({ game: data.page, lang: data.lang })}`;
};
saved.follow((name) => {
  if (name !== SAVED_AS) return;
  entries.load();
  drawAll();
});
follow(refresh);
drawAll();
