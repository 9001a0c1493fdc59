export const strings = {
  add: 'Add an agent',
  mute: 'Mute',
  unmute: 'Unmute',
  edit: 'Edit…',
  earlier: 'Move earlier',
  later: 'Move later',
  remove: 'Remove…',
};
