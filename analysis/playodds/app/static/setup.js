// This tab's setup. The address holds it, so Back and links work; the browser also keeps each game's last changes.

import { addressOf, setupInAddress } from "./address.js";
import { byId, data, saved, say } from "./page.js";

const PAUSE_MS = 700; // what is typed without one is a single step back
export const WISHES = ["@goal", "@average", "@minutes"];

export const isOffered = (id) => [...byId("game").options].some((option) => option.value === id);
export const without = (changes, ...keys) => Object.fromEntries(Object.entries(changes).filter(([key]) => !keys.includes(key)));
/** The rules as a text to compare. A goal and a time limit are among the changes, but are no rules. */
export const rulesOf = ({ game, changes }) => JSON.stringify([game, without(changes, ...WISHES)]);

export class Setup {
  game = null;
  changes = {};
  view = {};
  /** What to tell the user of where the setup came from. */
  notice = "";
  #inThisTab = new Map();
  #typedAt = -Infinity;

  /** `react(isTyping)` is called after each change. */
  constructor(react) {
    this.react = react;
    addEventListener("popstate", () => this.read());
    byId("game").onchange = ({ target }) => this.open(target.value);
    takeOverWishes();
  }

  get request() {
    return { game: this.game, changes: this.changes };
  }

  /** The history's state comes first, because it also holds a file that is too large for the address. */
  read() {
    const asked = history.state ?? setupInAddress();
    const game = [asked.game, data.named, saved.get("game"), byId("game").options[0].value].find(isOffered);
    const isUnknown = asked.game && asked.game !== game;
    const changes = (!isUnknown && asked.changes) || this.#lastUsed(game);
    const isRestored = !asked.changes && Object.keys(without(changes, ...WISHES)).length;
    const notice = isUnknown ? say("UNKNOWN_GAME", { name: asked.game }) : isRestored ? say("LAST_USED") : "";
    this.#become({ game, changes, view: (!isUnknown && asked.view) || {} }, "replaceState", notice);
  }

  open(game, changes = this.#lastUsed(game), view = {}) {
    this.#become({ game, changes, view }, "pushState");
  }

  change(changes, isTyping = false) {
    const goesOn = isTyping && performance.now() - this.#typedAt < PAUSE_MS;
    this.#typedAt = isTyping ? performance.now() : -Infinity;
    saved.set(`changes:${this.game}`, changes);
    this.#become({ game: this.game, changes, view: { seat: this.view.seat } }, goesOn ? "replaceState" : "pushState", "", isTyping);
  }

  reset() {
    this.change(Object.fromEntries(Object.entries(this.changes).filter(([key]) => WISHES.includes(key))));
  }

  /** Put into the address what the page has come to show. */
  note(view, step = "replaceState") {
    const { game, changes } = this;
    const setup = { game, changes, view: (this.view = view) };
    for (const link of document.querySelectorAll("a[data-takes-setup]")) link.href = addressOf({ game, changes }, link.pathname);
    for (const link of document.querySelectorAll("nav a[lang]")) link.href = addressOf(setup, location.pathname, link.lang);
    history[step](setup, "", addressOf(setup, location.pathname));
  }

  #lastUsed(game) {
    return this.#inThisTab.get(game) ?? saved.get(`changes:${game}`, {});
  }

  #become(setup, step, notice = "", isTyping = false) {
    Object.assign(this, setup, { notice });
    this.#inThisTab.set(setup.game, setup.changes);
    saved.set("game", setup.game);
    byId("game").value = setup.game;
    byId("game").parentElement.dataset.text = byId("game").selectedOptions[0].text;
    try {
      this.note(setup.view, step);
    } finally {
      this.react(isTyping); // also where Safari refuses so many addresses in a row
    }
  }
}

/** An earlier release kept one goal and one time limit for all games. They go to the game that was open last. */
function takeOverWishes() {
  const name = `changes:${saved.get("game")}`;
  for (const wish of ["goal", "minutes"].filter((own) => saved.get(own))) {
    saved.set(name, { ...saved.get(name, {}), [`@${wish}`]: saved.get(wish) });
    saved.set(wish, null);
  }
}
