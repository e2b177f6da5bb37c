// Drawing an answer.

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
