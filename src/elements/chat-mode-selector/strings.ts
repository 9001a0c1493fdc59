export const strings = {
  menu: 'Chat mode',
  current: 'Chat mode: {mode}',
};
