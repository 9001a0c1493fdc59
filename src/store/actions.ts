import { PAGE_SIZE } from '../core/index.js';
import { OnDemand } from '../loading/index.js';
import { makeChange, whenLoaded } from './acting.js';
import { answerActions } from './answer-actions.js';
import { nextAfterDraft } from './atoms.js';
import type { Conversation } from './conversation.js';
import { decideAction } from './decide-action.js';
import { loadFile } from './files.js';
import { pastActions } from './past-actions.js';
import { rosterActions } from './roster-actions.js';
import { runActions } from './run-actions.js';
import { turnActions } from './turn-actions.js';
import type { Actions, ConversationStore } from './types/index.js';

const importExport = new OnDemand(() => import('./import-export/index.js'));

export function createActions(conversation: Conversation, { ready }: Pick<ConversationStore, 'ready'>): Actions {
  const { order, ledger } = conversation;
  const loadImportExport = (): ReturnType<typeof importExport.require> => ready.then(() => importExport.require());

  return {
    ...turnActions(conversation, ready),
    ...answerActions(conversation),
    ...rosterActions(conversation),
    ...runActions(conversation, ready),
    ...pastActions(conversation, ready),
    decide: decideAction(conversation, ready),
    callPerson: () => whenLoaded(conversation, ready, () => conversation.request({ type: 'call-person' })),
    takeOver: () =>
      whenLoaded(conversation, ready, () =>
        conversation.request({ type: 'take-over' }, { jobId: conversation.head.job?.id }),
      ),
    handBack: () => whenLoaded(conversation, ready, () => conversation.request({ type: 'hand-back' })),
    loadFile: (file, options) => loadFile(conversation, file, options),
    whoIsNext: (draft) => nextAfterDraft(conversation, draft),
    check: (edit) => conversation.check(edit, conversation.actor),
    clear: () => makeChange(conversation, { type: 'clear' }),
    rename: (title) => makeChange(conversation, { type: 'rename', title }),
    loadEarlier: (count = PAGE_SIZE) => whenLoaded(conversation, ready, () => ledger.loadEarlier(count)),
    // Later actions wait until the export has been read.
    export: async (format, options) =>
      order.run(
        (text: string) => text,
        async () => (await loadImportExport()).exportConversation(conversation, format, options),
      ),
    import: async (json) => order.run((code) => code.importConversation(conversation, json), loadImportExport),
  };
}
