export const strings = {
  notLoaded: 'Part of the chat did not load. Check the connection and reload the page.',
};
