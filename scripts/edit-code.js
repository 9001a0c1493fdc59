/** Replaces ranges of `code`. Each edit is `{ start, end, text }`, and none may overlap another. */
export function editCode(code, edits) {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((result, { start, end, text }) => result.slice(0, start) + text + result.slice(end), code);
}

/** Makes each `[pattern, replacement]` in turn. One that finds nothing fails the build, so no cut goes stale unseen. */
export function replaceEach(code, replacements) {
  return replacements.reduce((result, [pattern, replacement]) => {
    const replaced = result.replaceAll(pattern, replacement);
    if (replaced === result)
      throw new Error(`A dependency no longer contains ${pattern}. Update its cuts in scripts/.`);
    return replaced;
  }, code);
}
