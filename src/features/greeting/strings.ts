export const strings = {
  empty: 'No messages yet',
  emptyHint: 'Write a message, and {name} answers first.',
};
