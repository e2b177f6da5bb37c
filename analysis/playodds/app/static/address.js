// The setup in the address, as in /?game=hopp-toddler&toys=5&start.2=1. A setup is its `game` and its `changes`,
// and for watching or playing its `view`: which seed, turn and seat.

import { data } from "./page.js";

const OURS = ["game", "lang"]; // a game's key of such a name gets a dot in front
const UNCHANGED = "@rules"; // since an address with a game alone means the rules last used in this browser
const VIEW = ["@seat", "@seed", "@turn"];
const LONGEST_FILE = 300_000; // encoded, it still fits into the address of every browser

export function addressOf({ game, changes, view = {} }, path = "/", lang = data.lang) {
  const query = new URLSearchParams({ game });
  const fragment = new URLSearchParams(); // a server would refuse a file in the query
  for (const [key, value] of Object.entries(changes)) {
    const name = OURS.includes(key) ? `.${key}` : key;
    if (typeof value === "string") query.set(name, value);
    else if (Array.isArray(value)) value.forEach((text, seat) => text && query.set(`${name}.${seat + 1}`, text));
    else {
      query.set(`${name}.name`, value.name);
      if (value.text?.length <= LONGEST_FILE) fragment.set(`${name}.text`, value.text);
    }
  }
  if (!Object.keys(changes).length) query.set(UNCHANGED, "standard");
  for (const name of VIEW) if (view[name.slice(1)]) query.set(name, view[name.slice(1)]);
  query.set("lang", lang);
  return `${path}?${query}#${fragment}`.replace(/#$/, "").replaceAll("%40", "@");
}

/** The game and the changes are null if the address does not give them. */
export function setupInAddress() {
  const query = new URLSearchParams(location.search);
  const files = [...new URLSearchParams(location.hash.slice(1))].filter(([name]) => name.endsWith(".text"));
  const given = [...query, ...files].filter(([name]) => ![...OURS, ...VIEW].includes(name));
  const changes = new Map();
  for (const [name, text] of given.filter(([name, text]) => name !== UNCHANGED && text.trim())) {
    const [, key, seat, part] = name.match(/^\.?(.*?)(?:\.([1-9]\d?)|\.(name|text))?$/s);
    const before = changes.get(key);
    if (seat) changes.set(key, Array.from(Object.assign([], Array.isArray(before) && before, { [seat - 1]: text }), (own) => own ?? ""));
    else changes.set(key, part ? { name: before?.name ?? "", ...before, [part]: text } : text);
  }
  const view = Object.fromEntries(VIEW.filter((name) => query.get(name)).map((name) => [name.slice(1), query.get(name)]));
  return { game: query.get("game"), changes: given.length ? Object.fromEntries(changes) : null, view };
}
