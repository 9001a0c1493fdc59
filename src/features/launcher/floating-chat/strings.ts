export const strings = {
  open: 'Open chat',
  openUnread: 'Open chat, {count} unread',
  close: 'Close chat',
  title: 'Chat',
  arrived: 'New message from {name}',
};
