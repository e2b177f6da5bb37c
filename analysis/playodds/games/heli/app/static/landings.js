// Who is flying, and a button for each spot. A tap is counted and saved at once, whether or not the server is there.

import { byId, el, fill, say, write } from "/static/page.js";
import { entries, nameOf } from "./entries.js";
import { launches } from "./steps.js";

const buttons = () => [...byId("landings").querySelectorAll("[data-spot]")];

export const isCalculating = (spot) => /^[-+x]\d+$/.test(spot);

/** As on its button. */
export function spotWords(spot) {
  if (isCalculating(spot)) return spot.replace("x", "×").replace("-", "−");
  return buttons().find((button) => button.dataset.spot === spot).firstElementChild.textContent;
}

export function drawSpots(spots) {
  if ([...byId("calculating").children].map((button) => button.dataset.spot).join() === spots.join()) return;
  const button = (spot) => el("button", { type: "button", id: `spot${spot}`, "data-spot": spot }, el("span", {}, spotWords(spot)), " ", el("small"));
  fill(byId("calculating"), spots.map(button));
  draw();
}

function draw() {
  const { pilots, flyer } = entries;
  const choice = (pilot, index) => {
    const radio = el("input", { id: `flying-${index}`, type: "radio", name: "flying", checked: pilot === flyer });
    radio.onchange = () => entries.fly(pilot);
    return el("label", {}, radio, el("span", {}, nameOf(pilot)), el("small", {}, String(launches(pilot))));
  };
  fill(byId("flyers"), pilots.map(choice));
  write(byId("landings-hint"), say(flyer ? "LANDINGS_HINT" : "PICK_A_FLYER"));
  byId("landings-hint").classList.toggle("asking", !flyer);
  for (const button of buttons()) {
    button.lastElementChild.textContent = flyer?.landings[button.dataset.spot] ?? "";
    button.setAttribute("aria-disabled", !flyer);
  }
}

byId("landings").onclick = ({ target }) => {
  const spot = target.closest("[data-spot]")?.dataset.spot;
  const { flyer } = entries;
  if (spot && flyer) entries.take({ type: "land", id: flyer.id, name: nameOf(flyer), spot });
  else if (spot) byId("landings-hint").scrollIntoView({ block: "nearest" });
};
entries.watch(draw);
