export const strings = {
  deleted: 'This version was deleted',
  versions: 'Versions',
  version: '{place} of {count}',
  previous: 'Previous version',
  next: 'Next version',
};
