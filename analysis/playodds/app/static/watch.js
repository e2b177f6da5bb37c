// The page for watching: one game, and the turn of it that is looked at. The address holds both.

import { markTurn, showCurve, turnAt } from "./curve.js";
import { showBoard, showTurns, Table, told } from "./match.js";
import { byId, el, fill, paragraphs, say, write } from "./page.js";

const SETTLE_MS = 200; // a browser takes only so many new addresses a second

let match, at, noting;

const table = new Table(() => {
  clearTimeout(noting);
  const { seed, turn, seat } = setup.view;
  table.ask({ seed, viewer: seat }, (next) => show(next, parseInt(turn) || 0, "replaceState"));
});
const { setup } = table;
table.onForm = ({ seats }) => {
  const names = [say("SEE_EVERYTHING"), ...seats.map((seat) => say("SEE_AS", { seat }))];
  if (byId("seat").textContent !== names.join("")) fill(byId("seat"), names.map((name, at) => el("option", { value: at || "" }, name)));
  byId("seat").value = setup.view.seat ?? "";
  byId("viewer").hidden &&= !setup.view.seat; // there is a way back even from a view that is refused
};
byId("seat").onchange = ({ target }) => setup.open(setup.game, setup.changes, { ...setup.view, seat: target.value, turn: at });

function show(next, turn, step) {
  match = next;
  byId("viewer").hidden = !match.hasSecrets;
  showCurve(match);
  showTurns(match.turns);
  write(byId("result"), match.result);
  fill(byId("basis"), paragraphs([match.title, ...match.basis]));
  byId("curve").ariaValueMax = match.turns.length - 1;
  look(turn);
  note(step);
}

function look(turn) {
  const last = match.turns.length - 1;
  at = Math.max(0, Math.min(turn, last));
  markTurn(match, at);
  showBoard(match.turns[at]);
  fill(byId("now"), told(match.turns[at]), at === last && el("p", { className: "lead" }, match.result));
  Object.assign(byId("curve"), { ariaValueNow: at, ariaValueText: say("TURN_OF", { turn: at, turns: last }) });
  for (const [id, end] of [["first", 0], ["previous", 0], ["next", last], ["last", last]]) byId(id).ariaDisabled = at === end;
  const list = byId("turns");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = Object.assign(list.children[at], { ariaCurrent: "step" });
  if (row.offsetTop < list.scrollTop || row.offsetTop + row.offsetHeight > list.scrollTop + list.clientHeight) {
    list.scrollTop = row.offsetTop - list.clientHeight / 3;
  }
}

function note(step) {
  clearTimeout(noting);
  setup.note({ seat: setup.view.seat, seed: String(match.seed), turn: at }, step);
}

function go(turn) {
  look(turn);
  clearTimeout(noting);
  noting = setTimeout(note, SETTLE_MS);
}

const STEPS = { first: () => 0, previous: () => at - 1, next: () => at + 1, last: () => Infinity };
const KEYS = { Home: STEPS.first, ArrowLeft: STEPS.previous, ArrowRight: STEPS.next, End: STEPS.last };

for (const [id, turn] of Object.entries(STEPS)) byId(id).onclick = () => go(turn());
addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || !table.isReady || event.altKey || event.metaKey || event.target.closest("select")) return;
  event.preventDefault();
  go(KEYS[event.key]());
});
byId("curve").onpointerdown = byId("curve").onpointermove = (event) => event.buttons && go(turnAt(match, event));
byId("turns").onclick = ({ target }) => target.closest(".turn") && go([...byId("turns").children].indexOf(target.closest(".turn")));
for (const { id: which } of byId("others").querySelectorAll("button")) {
  const showFromStart = (next) => {
    show(next, 0, "pushState");
    scrollTo(0, 0);
  };
  byId(which).onclick = () => table.isReady && table.ask({ which, viewer: setup.view.seat, seed: which === "any" ? match.seed + 1 : undefined }, showFromStart);
}
setup.read();
