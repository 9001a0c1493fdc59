export const strings = {
  copy: 'Copy',
  /** The name of a task list's checkbox. */
  task: 'Task',
};
