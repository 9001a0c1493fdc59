export const strings = {
  menu: 'Chat mode',
  current: (mode: string) => `Chat mode: ${mode}`,
};
