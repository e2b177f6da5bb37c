// Drawing the head start and its range.

import { byId, details, el, fill, paragraphs, say, write } from "/static/page.js";

export function showStart(answer) {
  const moved = answer.seats.filter(({ start, range }) => start || (!answer.tooFew && range?.[1]));
  const furthest = answer.seats.reduce((one, other) => (reach(other) > reach(one) ? other : one));
  const note = (text) => el("p", { className: "note" }, text);
  write(byId("verdict"), answer.verdict);
  fill(byId("gist"), moved.length ? onTrack(furthest, answer) : el("b", {}, answer.verdict));
  fill(
    byId("outcome"),
    moved.map((seat) => el("p", {}, onTrack(seat, answer))),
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
function onTrack({ name, start, range }, { last, tooFew }) {
  // A handful of flights gives a range that is narrow only because it has seen so little.
  const [low, high] = tooFew ? [0, last] : range ?? [start, start];
  const track = el("span", { className: "track" });
  for (const [part, place] of Object.entries({ low, high, start })) track.style.setProperty(`--${part}`, `${(100 * place) / last}%`);
  const words = tooFew ? "SHORT_GUESS" : low < high ? "SHORT_RANGE" : "SHORT_START";
  return [el("b", {}, say(words, { name, field: start, low, high })), track];
}
