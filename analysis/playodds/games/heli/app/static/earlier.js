// Entries as the second release saved them: the pilots as they are now, and steps that lead back from there.

/** The same as a base, and steps that lead on from it. */
export function converted({ fields, spots, steps, ...last }) {
  let state = identified(last, [], "now");
  const flying = state.pilots[last.flying].id;
  const log = [];
  for (const [serial, { what, before, pilot, spot }] of [...steps.entries()].reverse()) {
    const gone = before?.pilots.findIndex((_, at) => isRemoval(what, before.pilots, at, state.pilots));
    if (!before) {
      const { id, name, landings } = state.pilots[pilot];
      log.unshift({ serial, type: "land", what, id, name, spot });
      if (!--landings[spot]) delete landings[spot];
    } else if (gone >= 0) {
      const number = Math.max(...state.pilots.map((own) => own.number)) + 1;
      const removed = { ...before.pilots[gone], id: `${serial}:${gone}`, number };
      log.unshift({ serial, type: "remove", what, id: removed.id });
      state.pilots.splice(gone, 0, removed);
    } else {
      log.unshift({ serial, type: "load", what, replaces: true, ...state });
      state = identified(before, state.pilots, serial);
    }
  }
  return { base: { fields, spots, ...state }, log, flying };
}

/** Steps had no type. A removal's words begin with the name, and it leaves the others' landings as they were. */
function isRemoval(what, before, at, after) {
  const flown = (pilot) => String(Object.entries(pilot.landings).sort());
  const isKept = (pilot, place) => after[place] && flown(after[place]) === flown(pilot);
  return what.startsWith(`${before[at].name.trim() || `Pilot ${at + 1}`} `) && before.filter((_, own) => own !== at).every(isKept);
}

/** Pilots had no ids. A name tells best which of the `later` ones each is. */
function identified({ pilots, youngest }, later, serial) {
  const called = ({ name }) => name.trim().toLowerCase();
  const free = new Set(later);
  const known = pilots.map((pilot, at) => {
    const same = [...free].find((own) => called(own) === called(pilot));
    free.delete(same);
    return { ...pilot, id: same?.id ?? `${serial}:${at}`, number: at + 1 };
  });
  return { pilots: known, youngest: known[youngest].id };
}
