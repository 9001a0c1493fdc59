export const strings = {
  joined: '{name} joined',
};
