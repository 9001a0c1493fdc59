export const strings = {
  choosing: 'Choosing who speaks next…',
  fallback: 'Nobody could be chosen, so the agents take turns in order.',
  handedBack: 'The floor is yours.',
};
