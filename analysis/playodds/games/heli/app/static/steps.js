// What each step does to a family's entries. The entries are their steps played in order, so any one can be left out.

const TABLES = ["landings", "red", "blue", "yellow"];

export const launches = (pilot) => Object.values(pilot.landings).reduce((sum, own) => sum + own, 0);

/** Each count of a pilot, as [table, spot, count]. */
export const counts = (pilot) => TABLES.flatMap((table) => Object.entries(pilot[table] ?? {}).map((own) => [table, ...own]));

export function replayed(base, steps) {
  const state = structuredClone(base);
  for (const step of steps) if (!step.undone) EFFECTS[step.type](state, step);
  return state;
}

const EFFECTS = {
  board: (state, { key, text }) => (state[key] = text),
  add: seated,
  rename: (state, { id, name }) => Object.assign(found(state, id) ?? {}, { name }),
  remove: (state, { id }) => Object.assign(found(state, id) ?? {}, { removed: true }),
  youngest: (state, { id }) => (state.youngest = id),
  land: (state, step) => count(seated(state, step), "landings", step.spot, 1),
  clear(state) {
    for (const pilot of state.pilots) for (const table of TABLES) pilot[table] = {};
  },
  load(state, { replaces, pilots, youngest = state.youngest }) {
    state.pilots = replaces ? [] : state.pilots.filter((pilot) => !isBlank(pilot));
    state.youngest = youngest;
    for (const loaded of pilots) {
      const pilot = seated(state, loaded);
      for (const own of counts(loaded)) count(pilot, ...own);
    }
  },
};

/** A row that nobody has used. A file's pilots take its place. */
export const isBlank = (pilot) => !pilot.name.trim() && !launches(pilot);

const found = (state, id) => state.pilots.find((pilot) => pilot.id === id && !pilot.removed);

/** The pilot with this id. If the step that brought them is undone, a later one seats them, so its flights stay. */
function seated(state, { id, name = "" }) {
  if (!found(state, id)) {
    let number = 1;
    while (state.pilots.some((pilot) => pilot.number === number)) number += 1;
    state.pilots = [...state.pilots.filter((pilot) => pilot.id !== id), { id, number, name, landings: {} }];
  }
  return found(state, id);
}

function count(pilot, table, spot, more) {
  pilot[table] ??= {};
  pilot[table][spot] = (pilot[table][spot] ?? 0) + more;
}
