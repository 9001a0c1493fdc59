import type { Conversation } from './conversation.js';
import type { ConversationStore } from './types.js';

const NAMES = [
  'run',
  'pauseRun',
  'resumeRun',
  'command',
  'summarize',
  'answerApproval',
  'loadEarlier',
  'export',
  'import',
  'editMessage',
  'regenerate',
  'showVersion',
  'deleteMessage',
  'excludeMessage',
  'restoreAside',
  'briefingOf',
] as const;

export type LaterActions = Pick<ConversationStore, (typeof NAMES)[number]>;

/** Stands in for the actions whose code loads when one of them is first used. From then on they act at once. */
export function laterStubs(
  conversation: Conversation,
  store: Pick<ConversationStore, '$restrictions' | 'ready'>,
): LaterActions {
  let code: typeof import('./later-actions.js') | undefined;
  const stubOf =
    (name: keyof LaterActions) =>
    async (...args: unknown[]): Promise<unknown> => {
      const { stops } = conversation;
      if (!code) await store.ready;
      const { laterActions } = (code ??= await import('./later-actions.js'));
      return (laterActions(conversation, store, stops)[name] as (...args: unknown[]) => unknown)(...args);
    };
  return Object.fromEntries(NAMES.map((name) => [name, stubOf(name)])) as unknown as LaterActions;
}
