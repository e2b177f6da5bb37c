// The family's page: the board, and asking for the head start after each change. Each other part draws itself.

import { addressOf } from "/static/address.js";
import { byId, complain, data, fill, problem, saved, say, write } from "/static/page.js";
import { follow, Task } from "/static/tasks.js";
import { entries } from "./entries.js";
import "./files.js";
import "./history.js";
import { drawSpots, isCalculating } from "./landings.js";
import { canRace, youngestButtons } from "./pilots.js";
import { showNoStart, showStart } from "./start.js";

const SETTLE_MS = 150;
const BOARD = ["fields", "spots"];
const LAST_FORM = `form:${data.page}`;
const solving = new Task(byId("solving"));
let timer, answer, asked;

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

function stop(text, controls) {
  showNoStart(text, controls);
  answer = null;
  setState("missing");
}

function solve() {
  fill(byId("problem"));
  if (!canRace()) return stop(say("PILOT_COUNT"));
  solving.run(`/${data.page}/api/start`, entries.request(), {
    form(form) {
      saved.set(LAST_FORM, form);
      drawForm(form);
      if (Object.keys(form.problems).length) stop(Object.values(form.problems)[0]);
    },
    wait: ({ text }) => stop(text),
    ask: () => stop(say("WHO_IS_YOUNGEST"), youngestButtons()),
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

function drawForm({ spots, board, problems }) {
  drawSpots(spots);
  write(byId("board"), problems.fields ? "" : board);
  const inputs = { fields: [byId("fields")], spots: [byId("spots")], names: byId("pilots").querySelectorAll(".name") };
  for (const [part, own] of Object.entries(inputs)) complain(byId(`${part}-problem`), own, problems[part] && { text: problems[part] });
}

/** The server's last word on the entries, or else a guess at it: the buttons must not wait for its next. */
function lastForm() {
  const spots = [...entries.now.spots.split(/[\s,;]+/), ...entries.pilots.flatMap((pilot) => Object.keys(pilot.landings))];
  return saved.get(LAST_FORM, { spots: [...new Set(spots.filter(isCalculating))], board: "", problems: {} });
}

for (const key of BOARD) entries.typing(byId(key), (text) => ({ type: "board", key, text }));
byId("all-odds").onclick = () => (location.href = addressOf({ game: data.page, changes: answer.changes }));
drawForm(lastForm());
entries.watch(() => {
  for (const key of BOARD) if (byId(key).value !== entries.now[key]) byId(key).value = entries.now[key];
  const request = JSON.stringify(entries.request());
  if (request !== asked) refresh(asked && SETTLE_MS);
  asked = request;
});
follow(refresh);
