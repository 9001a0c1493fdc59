export const strings = {
  source: 'Source {number}: {title}',
  copy: 'Copy',
  copied: 'Copied',
  loadImage: 'Load image: {name} ({host})',
  /** The name of a task list's checkbox. */
  task: 'Task',
};
