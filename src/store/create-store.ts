import type { ConversationStorage, MessageInput } from '../core/index.js';
import { createActions } from './actions.js';
import { deriveAtoms } from './atoms.js';
import { identify } from './checks.js';
import { Conversation } from './conversation.js';
import { contained, describeError } from './faults.js';
import { checkMode, checkSettingsByMode } from './modes.js';
import { Runner } from './runner/runner.js';
import { checkSettings } from './settings.js';
import { followTurnNotices } from './turn-notices.js';
import type { ConversationStore, Settings, StoreOptions } from './types.js';

function configure(conversation: Conversation, changed: Settings): void {
  const { mode, modeSettings } = changed;
  const agents = changed.agents && identify(changed.agents);
  if (mode !== undefined) checkMode(mode);
  checkSettings(changed);
  checkSettingsByMode(modeSettings);
  const withFunctions = agents?.map((agent, index) => {
    const instructions = changed.agents?.[index]?.instructions;
    return typeof instructions === 'function' ? { ...agent, instructions } : agent;
  });
  const settings = { ...conversation.settings, ...changed, ...(withFunctions && { agents: withFunctions }) };
  contained(() => conversation.$settings.set(settings));
  if (agents || mode || modeSettings) void conversation.dispatch({ type: 'seed', agents, mode, modeSettings });
  // Another adapter may have other restrictions.
  conversation.ledger.hooks.onShow();
}

function checkHistory(messages: readonly MessageInput[]): void {
  const index = messages.findIndex(
    ({ role, text, id, agentId }) =>
      (role !== 'user' && role !== 'agent') ||
      [text, id ?? '', agentId ?? ''].some((value) => typeof value !== 'string'),
  );
  if (index >= 0)
    throw new TypeError(`messages[${index}] needs the role "user" or "agent", and strings as text and ids.`);
}

/** Resolves to a function that lets go of the storage. */
async function attach(
  conversation: Conversation,
  runner: Runner,
  storage: ConversationStorage | Promise<ConversationStorage>,
  requireStorage?: boolean,
): Promise<(() => Promise<void>) | undefined> {
  const { ledger } = conversation;
  const flushToMemory = ledger.flush;
  ledger.isLoaded = false;
  ledger.flush = async () => undefined;
  try {
    const [{ attachStorage }, loaded] = await Promise.all([import('../sync/records/attach.js'), storage]);
    return await attachStorage(conversation, runner, loaded, requireStorage);
  } catch (error) {
    conversation.$save.set('unsaved');
    conversation.notify({ kind: 'unsaved', detail: describeError(error) });
    Object.assign(ledger, { isLoaded: true, flush: flushToMemory });
    ledger.requestFlush();
    ledger.hooks.onShow();
  }
}

/** A store together with its insides, for the server. */
export function openConversation(
  options: StoreOptions = {},
  owner?: string,
): { store: ConversationStore; conversation: Conversation } {
  const { id = 'default', messages = [], storage, requireStorage, ...settings } = options;
  checkHistory(messages);
  if (settings.mode !== undefined) checkMode(settings.mode);
  identify(settings.agents ?? []);

  const conversation = new Conversation(id, owner);
  const { ledger, listeners, $settings, $notices, $draft, $save, $unsavedIds } = conversation;
  const atoms = deriveAtoms(conversation);
  followTurnNotices(conversation);
  const runner = new Runner(conversation);
  const attached = storage && attach(conversation, runner, storage, requireStorage);
  configure(conversation, settings);
  if (messages.length > 0) void conversation.dispatch({ type: 'open', messages, userName: settings.userName });
  const base = { ...atoms, ready: Promise.resolve(attached).then(() => undefined) };
  const actions = createActions(conversation, base);

  const store: ConversationStore = {
    id,
    ...base,
    $settings,
    $notices,
    $draft,
    $save,
    $unsavedIds,
    ...actions,
    liveParts: (messageId) => conversation.live.atomOf(messageId),
    subscribeToAgentUpdates(listener) {
      const subscription: typeof listener = (event) => listener(event);
      listeners.add(subscription);
      return () => void listeners.delete(subscription);
    },
    configure: (changed) => configure(conversation, changed),
    clear() {
      store.setDraft('');
      store.configure({ draftFiles: undefined });
      actions.clear();
    },
    setDraft: (text) => contained(() => $draft.set(text)),
    notify: (notice) => conversation.notify(notice),
    dismissNotice: (kind) => conversation.dismiss(kind),

    async destroy() {
      if (conversation.head.job?.owner === conversation.owner && !ledger.storage?.runsTurns) actions.stop();
      conversation.lifetime.abort();
      ledger.hooks.onShow();
      await (
        await attached
      )?.();
      await ledger.inTurn(async () => ledger.settle(ledger.pending));
      conversation.watchers.clear();
      listeners.clear();
    },
  };
  return { store, conversation };
}

export function createConversationStore(options?: StoreOptions): ConversationStore {
  return openConversation(options).store;
}
