export const strings = {
  attach: 'Attach files',
  attachLimits: 'Up to {count} images or text files, {megabytes} MB each',
  dropHere: 'Drop images or text files to attach them',
  attached: '{name} is attached.',
  remove: 'Remove {name}',
  refused: '{name} was not attached.',
  dismiss: 'Dismiss',
  untitledFile: 'File',
  loadImage: 'Load image: {name} ({host})',
  uploading: 'Uploading {name}',
  save: 'Save {name}',
};
