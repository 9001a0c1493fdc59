export const strings = { cancel: 'Cancel' };
