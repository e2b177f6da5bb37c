// Drawing the head start and its range.

import { byId, details, el, fill, paragraphs, say, write } from "/static/page.js";

export function showStart(answer) {
  const moved = answer.seats.filter(({ start, range }) => start || range?.[1]);
  const furthest = answer.seats.reduce((one, other) => (reach(other) > reach(one) ? other : one));
  const note = (text) => el("p", { className: "note" }, text);
  write(byId("verdict"), answer.verdict);
  fill(byId("gist"), moved.length ? onTrack(furthest, answer.last) : el("b", {}, answer.verdict));
  fill(
    byId("outcome"),
    moved.map((seat) => el("p", {}, onTrack(seat, answer.last))),
    moved.length && note(say("RANGE_MEANS")),
    paragraphs(answer.lines),
    note(answer.note),
  );
  fill(byId("details").lastElementChild, details(answer.details, say("DETAILS")));
  byId("details").hidden = byId("all-odds").hidden = false;
}

/** In place of a head start: what is still missing. */
export function showNoStart(text) {
  write(byId("verdict"), text);
  fill(byId("gist"), el("span", { className: "note" }, text));
  fill(byId("outcome"));
  byId("details").hidden = byId("all-odds").hidden = true;
}

const reach = ({ start, range }) => start * 1000 + (range?.[1] ?? 0);

/** The whole line is the track, from the place in front of the start to the last field. */
function onTrack({ name, start, range }, last) {
  const [low, high] = range ?? [start, start];
  const track = el("span", { className: "track" });
  for (const [part, place] of Object.entries({ low, high, start })) track.style.setProperty(`--${part}`, `${(100 * place) / last}%`);
  return [el("b", {}, say(low < high ? "SHORT_RANGE" : "SHORT_START", { name, field: start, low, high })), track];
}
