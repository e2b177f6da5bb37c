// Each side's chance after each turn. The lines stretch to any width, and the words beside them are HTML.

import { byId, el, fill } from "./page.js";

const LOOKS = 6; // in match.css

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const look = (side) => `side side-${side % LOOKS}`;

/** Without chances, it is a bare line along which the mark moves. */
export function showCurve({ turns, curve }) {
  const point = (own, at) => (own ? `${at},${1 - own.height} ` : "");
  const line = ({ points }, side) => shape("polyline", { class: look(side), points: points.map(point).join("") });
  const width = Math.max(1, turns.length - 1);
  const middle = shape("path", { class: "middle", d: `M0 .5H${width}` });
  const mark = shape("path", { id: "mark", d: "M0 0V1" });
  const lines = shape("svg", { viewBox: `0 0 ${width} 1`, preserveAspectRatio: "none" }, middle, mark, ...(curve?.sides.map(line) ?? []));
  fill(byId("curve"), curve && el("div", { className: "note" }, curve.ends.map((text) => el("span", {}, text))), lines);
  byId("curve").classList.toggle("bare", !curve);
}

export function markTurn({ curve }, at) {
  byId("mark").setAttribute("transform", `translate(${at})`);
  const key = ({ name, points }, side) => {
    const sample = shape("svg", { "aria-hidden": true }, shape("path", { class: look(side), d: "M0 6H26" }));
    return el("span", {}, sample, name, " ", el("b", {}, points[at]?.text));
  };
  fill(byId("legend"), curve && [el("span", { className: "note" }, curve.title), curve.sides.map(key)]);
}

/** The turn under a finger or the mouse. */
export function turnAt({ turns }, { clientX }) {
  const { left, width } = byId("curve").querySelector("svg").getBoundingClientRect();
  return Math.round(((clientX - left) / width) * (turns.length - 1));
}
