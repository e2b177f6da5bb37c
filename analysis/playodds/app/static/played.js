// The games that were played in this browser, the latest first. Each is its `game`, `changes`, `seat` and `seed`, the
// `choices` as indices, the number of `turns` shown, and the server's `check` of all that had happened.
// Where the seed would give something away, the server makes the luck from it, the `ticket`, and a key of its own.

import { addressOf } from "./address.js";
import { saved } from "./page.js";
import { WISHES, without } from "./setup.js";

export const PLAYED = "played-1"; // another format gets another name, so that no release overwrites what it cannot read
const MOST_KEPT = 20;

let unsaved = []; // what a full storage has refused, which is newer than its copy there

const isWhole = (own) => own?.changes && Object.values(own.changes).every((value) => value !== null) && Array.isArray(own.choices);
const ahead = (newer, older) => [...newer, ...older.filter((own) => !newer.map(identityOf).includes(identityOf(own)))];

/** Read afresh each time, since another tab may have added to them. */
export const playedGames = () => ahead(unsaved, [saved.get(PLAYED)].flat().filter(isWhole));

/** As a text to compare. The address evens out the ways to write the same changes. */
export function identityOf({ game, changes, seat, seed }) {
  const rules = Object.fromEntries(Object.entries(without(changes, ...WISHES)).sort());
  return addressOf({ game, changes: rules, view: { seat, seed } });
}

/** Without a seat or a seed, the latest with any. */
export function findPlayed({ game, changes, view }) {
  return playedGames().find((own) => identityOf(own) === identityOf({ game, changes, seat: view.seat ?? own.seat, seed: view.seed ?? own.seed }));
}

export function keepPlayed(played) {
  const isSaved = saved.set(PLAYED, ahead([played], playedGames()).slice(0, MOST_KEPT));
  unsaved = isSaved ? [] : ahead([played], unsaved);
}
