// The page for any game: its parts, and what each tells the others. The server remembers nothing.

import { Controls } from "./controls.js";
import { Count } from "./count.js";
import { Downloads } from "./downloads.js";
import { Fix } from "./fix.js";
import { byId, data, write } from "./page.js";
import { Pin } from "./pin.js";
import { rulesOf, Setup, without } from "./setup.js";
import { Solving } from "./solving.js";
import { follow, upload } from "./tasks.js";

const TYPING_MS = 100;

let shownGame, askedRules, editedKey, unknownKeys = [];

const setup = new Setup(refresh);
const count = new Count(setup, edit);
const fix = new Fix(setup, edit);
const downloads = new Downloads(setup);
const pin = new Pin(setup);
const controls = new Controls({
  changes: () => setup.changes,
  edit,
  upload: (key, input) =>
    upload(input, "/api/upload", { game: setup.game }, {
      upload: ({ name, text }) => edit(key, { name, text }),
      problem: (fault) => controls.showProblems({ [key]: fault }),
    }),
});
const solving = new Solving({
  form: showForm,
  answer(answer, asked) {
    downloads.offer(answer);
    pin.compare({ ...asked, title: answer.headline, digest: answer.digest });
  },
  blame(fault) {
    if (editedKey in setup.changes) controls.showProblems({ [editedKey]: fault });
    return editedKey in setup.changes;
  },
});

/** The key goes last, which makes it the first suspect if the game refuses. */
function edit(key, text, isTyping) {
  const others = without(setup.changes, key, text !== undefined && controls.replacedBy(key), ...unknownKeys);
  setup.change(text === undefined ? others : { ...others, [key]: text }, isTyping);
  editedKey = controls.has(key) ? key : null;
}

function refresh(isTyping = false) {
  editedKey = null;
  if (shownGame !== (shownGame = setup.game)) {
    for (const link of document.querySelectorAll("[data-page-of]")) link.hidden = link.dataset.pageOf !== setup.game;
    showForm(null, setup);
    solving.clear();
    pin.compare(null);
  }
  controls.showValues(isTyping);
  fix.forget();
  const isNew = askedRules !== (askedRules = rulesOf(setup));
  if (isNew) solving.ask(setup.request, isTyping ? TYPING_MS : 0);
  if (!(isNew && isTyping)) count.ask(); // at once, so that the count for other children cannot be tapped
}

/** With null, nothing is left of the game before. */
function showForm(form, asked) {
  unknownKeys = form?.unknown ?? [];
  write(byId("notice"), [setup.notice, form?.notice].filter(Boolean).join(" "));
  byId("rules").hidden = !form && !Object.keys(setup.changes).length;
  controls.show(form?.controls ?? [], asked.changes, form?.problems ?? {});
  for (const part of [count, fix, downloads]) part.offer(form);
}

byId("reset").onclick = () => setup.reset();
follow(
  () => {
    askedRules = null;
    count.forget();
    refresh();
  },
  () => data.isWatched && setup.game === data.named,
);
setup.read();
