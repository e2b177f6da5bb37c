// A picture of the track, with each figure where it starts.

import { el, say } from "/static/page.js";

/** Ten fields to a row, which helps with counting. The sentences beside it say the same. */
export function trackPicture({ fields, seats }) {
  const standing = (place) => seats.filter(({ start }) => start === place).map(({ name }) => el("b", {}, name));
  const field = (printed, at) => {
    const [figure] = standing(at + 1);
    return el("span", { className: figure ? "field taken" : "field" }, String(printed), figure ?? (!at && el("small", {}, say("START_FIELD"))));
  };
  const board = el(
    "div",
    { className: "board", role: "img", "aria-label": say("PICTURE") },
    el("span", { className: "before" }, say("IN_FRONT"), standing(0)),
    fields.map(field),
    el("span", { className: "goal" }, say("GOAL_FIELD")),
  );
  return [board, el("p", { className: "note" }, say("PICTURE_MEANS"))];
}
