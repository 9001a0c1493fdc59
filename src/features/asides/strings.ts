export const strings = {
  aside: 'Set aside: {name} went on to speak for someone else',
  restoreAside: 'Put it back',
};
