export const strings = {
  readAs: '{name} was read as',
  wasReadAs: '{name} was read as {encoding}. If it looks wrong, attach it again and choose another encoding.',
};
