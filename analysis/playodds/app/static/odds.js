// The page for any game. The browser holds all that was entered; the server remembers nothing.

import { showAnswer, showComparison } from "./answer.js";
import { Controls } from "./controls.js";
import { Fix } from "./fix.js";
import { byId, data, download, el, fill, problem, saved, say } from "./page.js";
import { follow, Task, upload } from "./tasks.js";

const TYPING_MS = 100;
const PREVIEW_AFTER_MS = 250;

const solving = new Task(byId("solving"));
const previewing = new Task();
const comparing = new Task();
const writing = new Task(byId("writing"));
let game, changes, timer;
let answer = null; // the last good one, with the request that it answers
let pinned = saved.get("pinned", null);

const request = () => ({ game, changes });
const isOffered = (id) => [...byId("game").options].some((option) => option.value === id);
const fix = new Fix({ request, apply: (more) => change({ ...changes, ...more }) });
const controls = new Controls({
  changes: () => changes,
  edit,
  upload: (key, input) =>
    upload(input, "/api/upload", { game }, {
      upload: ({ name, text }) => edit(key, { name, text }),
      problem: (fault) => controls.showProblems({ [key]: fault }),
    }),
});

function open(id) {
  game = byId("game").value = id;
  changes = saved.get(`changes:${game}`, {});
  saved.set("game", game);
  history.replaceState(null, "", `?${new URLSearchParams({ game, lang: data.lang })}`);
  for (const link of document.querySelectorAll("nav a[lang]")) link.search = new URLSearchParams({ game, lang: link.lang });
  for (const link of document.querySelectorAll("[data-page-of]")) link.hidden = link.dataset.pageOf !== game;
  controls.show([]);
  showAnswer((answer = null));
  fill(byId("differences"));
  glance("");
  refresh();
}

/** The key goes last, which makes it the first suspect if the game refuses. */
function edit(key, text, isTyping) {
  const { [key]: _, ...others } = changes;
  change(text === undefined ? others : { ...others, [key]: text }, isTyping, key);
}

function change(all, isTyping = false, key = null) {
  saved.set(`changes:${game}`, (changes = all));
  controls.showValues();
  refresh(isTyping ? TYPING_MS : 0, key);
}

/** Cancel all work for the old rules, and ask again. */
function refresh(delay = 0, editedKey = null) {
  clearTimeout(timer);
  for (const task of [solving, previewing, comparing, writing]) task.cancel();
  fix.forget();
  fill(byId("saved"));
  setState("waiting");
  timer = setTimeout(() => solve(editedKey), delay);
}

function solve(editedKey) {
  const asked = request();
  let refusal = null, simulation = null, hasAnswer = false;
  const take = (event) => {
    hasAnswer = true;
    showAnswer((answer = { ...event, ...asked, title: event.headline }));
    setState(event.exact ? "exact" : "simulated", refusal);
    glance(event.exact ? event.verdict : `${event.verdict} (${event.method})`);
    compare();
  };
  const stopPreview = () => {
    clearTimeout(timer);
    previewing.cancel();
  };
  const fail = (fault, faults = {}) => {
    stopPreview();
    controls.showProblems(faults);
    setState("wrong");
    fill(byId("problem"), fault && problem(fault));
    glance((fault ?? Object.values(faults)[0]).text);
  };
  const preview = () => (simulation ??= previewing.run("/api/preview", asked, { answer: take }));
  const giveUp = async (fault) => {
    refusal = fault;
    previewing.busy = solving.busy;
    if (hasAnswer && !answer.exact) setState("simulated", refusal);
    if ((hasAnswer || (await preview())) && (!hasAnswer || answer.exact)) fail(fault);
  };
  previewing.busy = null;
  timer = setTimeout(preview, PREVIEW_AFTER_MS);
  solving.run("/api/odds", asked, {
    form(form) {
      showForm(form);
      const faults = Object.entries(form.problems).map(([key, text]) => [key, { text, english: true }]);
      if (faults.length) fail(null, Object.fromEntries(faults));
    },
    answer(event) {
      stopPreview();
      take(event);
    },
    problem(fault) {
      if (fault.tooLarge) giveUp(fault);
      else if (editedKey in changes) fail(fault.excerpt && fault, { [editedKey]: fault });
      else fail(fault);
    },
  });
}

function showForm(form) {
  controls.show(form.controls);
  if (!Object.keys(form.problems).length) controls.showProblems({});
  fix.offer(form);
  byId("setup").textContent = say(form.command ? "DOWNLOAD_COMMAND" : "DOWNLOAD_SETUP");
  byId("command").textContent = form.command;
  byId("command").hidden = !form.command;
}

/** "waiting", "simulated", "exact" or "wrong". A mistake stays on the page until there is an answer again. */
/** With a `refusal`, no exact answer will follow the simulation. */
function setState(state, refusal) {
  const isCurrent = state === "exact" || state === "simulated";
  document.body.dataset.state = state;
  byId("pin").disabled = !answer;
  byId("standing").hidden = state !== "simulated";
  const reason = refusal && el("span", refusal.english ? { lang: "en" } : {}, ` ${refusal.text}`);
  if (state === "simulated") fill(byId("standing"), say(refusal ? "STAYS_SIMULATED" : "EXACT_FOLLOWS"), reason);
  if (state !== "waiting" || !answer) byId("stale").hidden = isCurrent || !answer;
  if (isCurrent || !answer) fill(byId("problem"));
}

/** On a phone the answer is below the controls, so its gist stays in sight. */
function glance(text) {
  byId("glance").hidden = !text;
  fill(byId("glance"), el("span", {}, text), el("b", {}, say("SEE_ANSWER")));
}

function compare() {
  byId("comparison").hidden = byId("unpin").hidden = !pinned;
  byId("back").hidden = !isOffered(pinned?.game);
  byId("pin").textContent = say(pinned ? "PIN_AGAIN" : "PIN");
  if (!pinned || !answer) return;
  const sides = [pinned, answer];
  comparing.run("/api/compare", { game, pinned: pinned.digest, now: answer.digest }, {
    comparison: (event) => showComparison(event, ...sides, controls),
    problem: (fault) => fill(byId("differences"), problem(fault)),
  });
}

function pin(side) {
  saved.set("pinned", (pinned = side && { game: side.game, changes: side.changes, title: side.title, digest: side.digest }));
  compare();
}

function fetchFile(task) {
  fill(byId("saved"));
  writing.run(`/api/${task}`, request(), {
    file(file) {
      download(file);
      fill(byId("saved"), el("p", {}, say("SAVED_AS", file)));
    },
    problem: (fault) => fill(byId("saved"), problem(fault)),
  });
}

byId("game").onchange = (event) => open(event.target.value);
byId("reset").onclick = () => change({});
byId("pin").onclick = () => pin(answer);
byId("unpin").onclick = () => {
  pin(null);
  byId("pin").focus();
};
byId("back").onclick = () => {
  saved.set(`changes:${pinned.game}`, pinned.changes);
  open(pinned.game);
};
for (const task of ["report", "setup"]) byId(task).onclick = () => fetchFile(task);
saved.follow((name) => {
  if (name !== `changes:${game}`) return;
  changes = saved.get(name, {});
  refresh();
});
follow(refresh, () => data.isWatched && game === data.named);

const wanted = [new URLSearchParams(location.search).get("game"), data.named, saved.get("game"), byId("game").value];
open(wanted.find(isOffered));
compare();
