export const strings = {
  up: 'Good answer',
  down: 'Bad answer',
  addComment: 'Add a comment',
  editComment: 'Edit your comment',
  commentTitle: 'Your comment on this answer',
  save: 'Save',
};
