export const strings = {
  copy: 'Copy',
  copied: 'Copied',
  loadImage: 'Load image: {name} ({host})',
  /** The name of a task list's checkbox. */
  task: 'Task',
};
