// Drawing an answer, and its comparison with the pinned one.

import { byId, details, el, fill, paragraphs, say, table, write } from "./page.js";

/** With null, the place is emptied for another game. */
export function showAnswer(answer) {
  write(byId("headline"), answer?.headline ?? say("ANSWER"));
  write(byId("verdict"), answer?.verdict ?? "");
  for (const id of ["method", "details"]) byId(id).hidden = !answer;
  byId("method").textContent = answer?.method ?? "";
  byId("method").classList.toggle("simulated", !answer?.exact);
  fill(byId("figures"), answer && [bars(answer), measures(answer), answer.note && el("p", { className: "note" }, answer.note)]);
  const doubt = answer?.doubt && [el("p", {}, answer.doubt.title), table(answer.doubt.rows, answer.doubt.title)];
  fill(byId("sentences"), doubt, answer && paragraphs(answer.lines));
  fill(byId("details").lastElementChild, answer && details(answer.details, say("DETAILS")));
}

function bars(answer) {
  const longest = Math.max(...answer.bars.map(([, chance]) => chance));
  const row = ([label, chance, text]) => {
    const bar = el("span", { className: "bar" });
    bar.style.setProperty("--part", chance / longest);
    return el("div", {}, el("dt", {}, label), el("dd", {}, bar, text));
  };
  return el("dl", { className: answer.exact ? "bars" : "bars simulated" }, answer.bars.map(row));
}

function measures(answer) {
  const tile = ([label, text]) => el("div", {}, el("dt", {}, label), el("dd", {}, text));
  return answer.measures.length && el("dl", { className: "measures" }, answer.measures.map(tile));
}

/** The rules that differ, then the numbers. Each side has its `game`, `title` and `digest`. */
export function showComparison({ rows, note }, pinned, now, controls) {
  const [before, after] = [pinned, now].map((side) => side.digest.texts);
  // What all seats have alike is no difference, even if there is one seat more.
  const gist = (text) => String(Array.isArray(text) && new Set(text).size === 1 ? text[0] : text);
  const rules = Object.keys(after).filter((key) => key in before && gist(before[key]) !== gist(after[key]));
  const setups =
    pinned.game === now.game
      ? rules.map((key) => [...controls.worded(key, before[key], after[key]), ""])
      : [[say("GAME"), pinned.title, now.title, ""]];
  const header = ["", say("PINNED"), say("NOW"), say("DIFFERENCE")];
  fill(byId("differences"), table([header, ...setups, ...rows], say("COMPARISON")), el("p", { className: "note" }, note));
}
