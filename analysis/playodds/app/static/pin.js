// A pinned answer, and each later one beside it.

import { byId, el, fill, problem, saved, say, table } from "./page.js";
import { isOffered } from "./setup.js";
import { Task } from "./tasks.js";

export class Pin {
  #task = new Task();
  #pinned = saved.get("pinned", null);
  #now = null;

  constructor(setup) {
    byId("pin").onclick = () => this.#pin(this.#now);
    byId("unpin").onclick = () => {
      this.#pin(null);
      byId("pin").focus();
    };
    byId("back").onclick = () => setup.open(this.#pinned.game, this.#pinned.changes);
  }

  /** `now` has the `game`, `changes`, `title` and `digest` of the last good answer, or is null. */
  compare(now) {
    const pinned = this.#pinned;
    this.#now = now;
    this.#task.cancel();
    byId("pin").hidden = !now;
    byId("pin").textContent = say(pinned ? "PIN_AGAIN" : "PIN");
    byId("unpin").hidden = !pinned;
    byId("back").hidden = !isOffered(pinned?.game);
    byId("comparison").hidden = !pinned || !now;
    if (!pinned || !now) return fill(byId("differences"));
    const isOneGame = pinned.game === now.game;
    const side = ({ digest, changes }) => (isOneGame ? { ...digest, changes } : digest);
    const header = ["", say("PINNED"), say("NOW"), say("DIFFERENCE")];
    const games = isOneGame ? [] : [[say("GAME"), pinned.title, now.title, ""]];
    this.#task.run("/api/compare", { game: now.game, pinned: side(pinned), now: side(now) }, {
      comparison: ({ rows, note }) => fill(byId("differences"), table([header, ...games, ...rows], say("COMPARISON")), el("p", { className: "note" }, note)),
      problem: (fault) => fill(byId("differences"), problem(fault)),
    });
  }

  #pin(side) {
    saved.set("pinned", (this.#pinned = side));
    this.compare(this.#now);
  }
}
