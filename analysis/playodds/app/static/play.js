// The page for playing. The address names the game, the browser keeps the choices, and the server plays them again.

import { addressOf } from "./address.js";
import { markTurn, showCurve } from "./curve.js";
import { showBoard, showTurns, Table } from "./match.js";
import { byId, el, fill, saved, say } from "./page.js";
import { findPlayed, identityOf, keepPlayed, PLAYED, playedGames } from "./played.js";
import { isOffered } from "./setup.js";

let played, match;

const newSeed = () => String(Math.ceil(Math.random() * 1e9));
const ticket = saved.get("ticket") ?? newSeed(); // this browser's part in the luck of a sealed game
saved.set("ticket", ticket);
const wantsWorth = () => byId("worth").ariaPressed === "true";
const table = new Table(open);
const { setup } = table;

/** The game in the address, or else the latest with these rules, or else a new one. */
function open() {
  const { seat = "1", seed = newSeed() } = setup.view;
  const fresh = { ...setup.request, seat, seed, ticket, choices: [], turns: 0 };
  played = findPlayed(setup) ?? (played && identityOf(played) === identityOf(fresh) ? played : fresh);
  setup.note({ seat: played.seat, seed: played.seed });
  showEarlier();
  ask(played.choices, played.check, played.choices.length, show);
}

/** `check` is what the game must have come to after the first `checked` choices. */
function ask(choices, check, checked, then) {
  table.ask({ seat: played.seat, seed: played.seed, ticket: played.ticket, choices, check, checked, worth: wantsWorth() }, (next) => {
    match = next;
    then();
  });
}

/** Go on, or back, to the game with these choices, in which `turns` have been seen. */
function move(choices, turns, then = keep) {
  const checked = Math.min(choices.length, played.choices.length);
  if (table.isReady) ask(choices, match.checks[checked], checked, () => then({ choices, turns }));
}

function keep(changes) {
  played = { ...played, ...changes, check: match.checks.at(-1) };
  keepPlayed(played);
  show();
}

const backTo = (choice) => move(played.choices.slice(0, choice), match.decisions[choice]);

/** The game halts at each choice, and also before each own turn that has none. */
function show() {
  const halt = match.halts.find((turn) => turn > played.turns);
  const { asked, costliest } = match;
  const turns = halt ? match.turns.slice(0, halt) : [...match.turns, ...(asked ? [asked.turn] : [])];
  const hadFocus = byId("options").contains(document.activeElement);
  const isOver = !halt && !asked;
  showTurns([{ heading: "", lines: match.basis }, ...turns]);
  showBoard(turns.at(-1));
  byId("ending").hidden = !isOver || !match.curve;
  if (halt) {
    offer(say("NOTHING_TO_CHOOSE"), "", button("option-0", () => table.isReady && keep({ turns: halt }), say("TAKE_TURN")));
  } else if (asked) {
    const option = (label, at) => {
      const worth = asked.worths[at];
      const value = worth && el("small", {}, " ", worth.text, worth.isBest && el("b", {}, ` ${say("BEST_OPTION")}`));
      return button(`option-${at}`, () => move([...played.choices, at], match.turns.length), label, value);
    };
    offer(asked.prompt, asked.remark, asked.options.map(option));
  } else {
    showCurve(match);
    markTurn(match, turns.length - 1);
    offer(match.result, costliest.text, costliest.choice !== null && button("again", () => backTo(costliest.choice), say("TRY_AGAIN")));
  }
  byId("undo").hidden = match.isSealed; // a second try would know what the first has shown
  byId("undo").ariaDisabled = !played.choices.length;
  byId("worth").ariaDisabled = Boolean(halt) || !asked;
  byId("turns").scrollTop = byId("turns").scrollHeight;
  if (hadFocus && document.activeElement === document.body) byId("prompt").focus({ preventScroll: true });
}

const button = (id, onclick, ...label) => el("button", { type: "button", id, className: "main", onclick }, label);

function offer(prompt, remark, buttons) {
  fill(byId("prompt"), el("p", { className: "lead" }, prompt), remark && el("p", {}, remark));
  fill(byId("options"), buttons);
}

function showEarlier() {
  const titles = new Map([...byId("game").options].map(({ value, text }) => [value, text]));
  const others = playedGames().filter((own) => isOffered(own.game) && identityOf(own) !== identityOf(played));
  const link = (own) => el("a", { href: addressOf({ ...own, view: own }, location.pathname) }, say("EARLIER_GAME", { game: titles.get(own.game), turn: own.turns }));
  byId("earlier").hidden = !others.length;
  fill(byId("earlier").lastElementChild, others.map((own) => el("li", {}, link(own))));
}

/** Take over what another tab has played. */
function catchUp() {
  const ours = findPlayed(setup);
  if (ours && JSON.stringify(ours) !== JSON.stringify(played)) open();
  else showEarlier();
}

table.onForm = ({ seats }) => {
  if (byId("seat").textContent !== seats.join("")) fill(byId("seat"), seats.map((name, at) => el("option", { value: at + 1 }, name)));
  byId("seat").value = played.seat;
  for (const row of document.querySelectorAll(".seats")) [...row.children].forEach((own, at) => (own.hidden = at + 1 === Number(played.seat)));
};
byId("seat").onchange = ({ target }) => setup.open(setup.game, setup.changes, { seat: target.value });
byId("new").onclick = () => setup.open(setup.game, setup.changes, { seat: byId("seat").value || "1", seed: newSeed() });
byId("undo").onclick = () => table.isReady && played.choices.length && backTo(played.choices.length - 1);
byId("worth").onclick = () => {
  if (!table.isReady) return;
  byId("worth").ariaPressed = !wantsWorth();
  move(played.choices, played.turns, show);
};
saved.follow((name) => name === PLAYED && catchUp());
document.addEventListener("visibilitychange", catchUp); // a tab that slept has not been told
setup.read();
