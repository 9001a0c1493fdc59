/** A tag's name on this page: `acme-agent-list` under `<html data-roundtable-prefix="acme">`. */
export function tagName<Tag extends string>(tag: Tag): Tag {
  const typed = globalThis.document?.documentElement.dataset.roundtablePrefix ?? '';
  const prefix = typed.trim().toLowerCase().replace(/-$/, '');
  if (!prefix) return tag;
  if (!/^[a-z][\w-]{0,39}$/.test(prefix)) {
    throw new RangeError(
      `data-roundtable-prefix="${typed}" cannot start a tag. Use a letter, then up to 39 letters, digits or hyphens.`,
    );
  }
  // Typed as the plain tag, so that the DOM's methods still know which element it names.
  return `${prefix}-${tag}` as Tag;
}
