/**
 * The fields that the operator changed in a form. Only they are saved, so that a form that was
 * opened a while ago does not undo what was changed elsewhere since.
 */
export function findEdits<Fields extends object>(opened: Fields, saved: Fields): Partial<Fields> {
  const edits: Partial<Fields> = {};
  for (const name in saved) {
    if (JSON.stringify(saved[name]) !== JSON.stringify(opened[name])) edits[name] = saved[name];
  }
  return edits;
}

/** For an entry that is saved whole: its latest state, with the operator's edits laid over it. */
export function applyEdits<Fields extends object>(
  opened: Fields,
  saved: Fields,
  latest: Fields,
): Fields {
  const removed = Object.fromEntries(Object.keys(opened).map((name) => [name, undefined]));
  return { ...latest, ...findEdits(opened, { ...removed, ...saved }) };
}
