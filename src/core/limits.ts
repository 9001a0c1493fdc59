/** Past these the store refuses, with a message that names the limit. */
export const MAX_AGENTS = 1000;
export const MAX_NAME_LENGTH = 100;
export const MAX_MESSAGE_LENGTH = 1_000_000;
export const MAX_REPLY_LENGTH = 4_000_000;
export const MAX_WAITING = 100;
