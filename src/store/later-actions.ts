import { checkAllowed } from './checks.js';
import type { Conversation } from './conversation.js';
import type { ConversationStore } from './types.js';

type LaterActions = Pick<
  ConversationStore,
  | 'run'
  | 'pauseRun'
  | 'resumeRun'
  | 'command'
  | 'summarize'
  | 'editMessage'
  | 'regenerate'
  | 'showVersion'
  | 'deleteMessage'
  | 'excludeMessage'
  | 'restoreAside'
  | 'briefingOf'
  | 'export'
  | 'import'
>;

/** The actions whose code loads when they are first used. */
export function laterActions(
  conversation: Conversation,
  store: Pick<ConversationStore, '$restrictions' | 'ready'>,
): LaterActions {
  const whenReady = async <Code>(loading: Promise<Code>): Promise<Code> =>
    (await Promise.all([loading, store.ready]))[0];
  let runCode: typeof import('./run-actions.js') | undefined;
  const runs = async (): Promise<typeof import('./run-actions.js')> =>
    (runCode = await whenReady(import('./run-actions.js')));
  const past = async (changesIt = true): Promise<typeof import('./past-actions.js')> => {
    const code = await whenReady(import('./past-actions.js'));
    if (changesIt) checkAllowed(store, 'past');
    return code;
  };
  const transfer = (): Promise<typeof import('./transfer/index.js')> => whenReady(import('./transfer/index.js'));

  function setPaused(paused: boolean): void {
    if (runCode) return runCode.pauseRun(conversation, paused);
    runs().then(
      (code) => code.pauseRun(conversation, paused),
      (error: unknown) => conversation.reportFault(error),
    );
  }

  return {
    async run(caps) {
      const stopsBefore = conversation.stops;
      const code = runCode ?? (await runs());
      return conversation.stops === stopsBefore ? code.run(conversation, caps) : { reason: 'stopped' };
    },
    async summarize(agentId) {
      const { stops } = conversation;
      checkAllowed(store, 'summary');
      return (await runs()).summarize(conversation, agentId, stops);
    },
    pauseRun: () => setPaused(true),
    resumeRun: () => setPaused(false),
    command: async (command) => (await runs()).command(conversation, command),
    editMessage: async (id, text) => (await past()).editMessage(conversation, id, text),
    regenerate: async (id, options) => (await past()).regenerate(conversation, id, options?.agentId),
    showVersion: async (id, versionId) => (await past()).showVersion(conversation, id, versionId),
    deleteMessage: async (messageId) => (await past()).amendMessage(conversation, { type: 'delete', messageId }),
    excludeMessage: async (messageId, excluded) =>
      (await past()).amendMessage(conversation, { type: 'exclude', messageId, excluded }),
    restoreAside: async (messageId) =>
      (await past(false)).amendMessage(conversation, { type: 'restore-aside', messageId }),
    briefingOf: async (id) => (await past(false)).briefingOf(conversation, id),
    export: async (format) => (await transfer()).exportConversation(conversation, format),
    import: async (json) => (await transfer()).importConversation(conversation, store, json),
  };
}
