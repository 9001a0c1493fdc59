export const strings = {
  pauseDebate: 'Pause the debate',
  resumeDebate: 'Resume the debate',
  endDebate: 'End the debate…',
  debatePaused: 'The debate is paused.',
  endTitle: 'End the debate?',
  endExplained: 'The messages stay, but nobody can speak in it again.',
  endConfirm: 'End the debate',
  resume: 'Resume',
  nothingSaid: 'Nothing has been said yet.',
};
