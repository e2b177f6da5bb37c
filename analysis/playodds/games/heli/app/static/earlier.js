// Entries as the second release saved them: the pilots as they are now, and steps that lead back from there.

/** The same as a base, and steps that lead on from it. */
export function converted({ fields, spots, steps, ...last }) {
  let state = identified(last);
  const flying = state.pilots[last.flying].id;
  const log = [];
  for (const { what, before, pilot, spot } of steps.reverse()) {
    if (before) {
      log.unshift({ type: "load", what, replaces: true, ...state });
      state = identified(before);
    } else {
      const { id, name, landings } = state.pilots[pilot];
      log.unshift({ type: "land", what, id, name, spot });
      if (!--landings[spot]) delete landings[spot];
    }
  }
  return { base: { fields, spots, ...state }, log, flying };
}

/** Pilots had no ids. A name tells best who is who before and after a step. */
function identified({ pilots, youngest }) {
  const names = pilots.map(({ name }) => name.trim().toLowerCase());
  const idOf = (name, at) => (name && names.indexOf(name) === at ? `name:${name}` : `#${at + 1}`);
  const known = pilots.map((pilot, at) => ({ ...pilot, id: idOf(names[at], at), number: at + 1 }));
  return { pilots: known, youngest: known[youngest].id };
}
