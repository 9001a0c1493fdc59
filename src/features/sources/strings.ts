export const strings = {
  sources: 'Sources',
  untitledSource: 'Untitled source',
};
