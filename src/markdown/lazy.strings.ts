/** The words of the parts of Markdown that load on first use. */
export const lazyStrings = {
  copied: 'Copied',
  loadImage: 'Load image: {name} ({host})',
};
