// Drawing the head start and its range.

import { byId, details, el, fill, paragraphs, say, write } from "/static/page.js";
import { trackPicture } from "./track.js";

const note = (text) => el("p", { className: "note" }, text);

export function showStart(answer) {
  const moved = answer.seats.filter(({ start, range }) => start || (!answer.tooFew && range?.[1]));
  const furthest = answer.seats.reduce((one, other) => (reach(other) > reach(one) ? other : one));
  write(byId("verdict"), `${answer.verdict} ${answer.begins}`);
  fill(
    byId("gist"),
    furthest.start ? onTrack(furthest, answer) : el("b", {}, answer.verdict),
    el("small", {}, answer.madeUp && el("mark", {}, say("MADE_UP")), " ", answer.begins),
  );
  fill(
    byId("outcome"),
    answer.uneven && el("p", {}, el("mark", {}, answer.uneven)),
    paragraphs(answer.howTo),
    trackPicture(answer),
    el("h3", {}, say("HOW_SURE")),
    moved.map((seat) => el("p", {}, onTrack(seat, answer))),
    moved.length && note(say("RANGE_MEANS")),
    paragraphs(answer.lines),
    note(answer.note),
  );
  fill(byId("details").lastElementChild, details(answer.details, say("DETAILS")));
  byId("details").hidden = byId("all-odds").hidden = false;
  byId("made-up").hidden = !answer.madeUp;
}

/** In place of a head start: what is still missing, and perhaps a way to give it. */
export function showNoStart(text, controls) {
  write(byId("verdict"), text);
  fill(byId("gist"), el("span", { className: controls ? "asking" : "note" }, text));
  fill(byId("outcome"), controls);
  byId("details").hidden = byId("all-odds").hidden = byId("made-up").hidden = true;
}

const reach = ({ start, range }) => start * 1000 + (range?.[1] ?? 0);

/** The whole line is the track, from the place in front of the start to the last field. */
function onTrack({ short, start, range }, { fields, tooFew }) {
  // A handful of flights gives a range that is narrow only because it has seen so little.
  const [low, high] = tooFew ? [0, fields.length] : range ?? [start, start];
  const track = el("span", { className: "track" });
  for (const [part, place] of Object.entries({ low, high, start })) track.style.setProperty(`--${part}`, `${(100 * place) / fields.length}%`);
  const words = tooFew ? say("SHORT_GUESS", { short }) : low < high ? say(start ? "SHORT_RANGE" : "SHORT_UP_TO", { short, low, high }) : short;
  return [el("b", {}, words), track];
}
