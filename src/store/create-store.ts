import type { MessageInput } from '../core/index.js';
import { createActions } from './actions.js';
import { identify } from './agent-input.js';
import { deriveAtoms } from './atoms.js';
import type { Authority } from './authority.js';
import { Conversation } from './conversation.js';
import { checkMode, checkSettingsByMode } from './modes.js';
import { Runner } from './runner/runner.js';
import { checkSettings, modeSettingsOf } from './settings.js';
import { dropTakeoverRefusals } from './takeover-notices.js';
import { followTurnNotices } from './turn-notices.js';
import type { ConversationStore, DerivedAtoms, Settings, StoreOptions } from './types/index.js';

function configure(conversation: Conversation, changed: Settings): void {
  const { mode } = changed;
  const setsModes = ['modeSettings', 'options', 'rule'].some((name) => name in changed);
  const modeSettings = setsModes ? modeSettingsOf({ ...conversation.settings, ...changed }) : undefined;
  const agents = changed.agents && identify(changed.agents);
  if (mode !== undefined) checkMode(mode);
  checkSettings(changed);
  checkSettingsByMode(modeSettings);
  // Functions and documents are not stored, so a turn finds them in the settings.
  const whole = agents?.map((agent, index) => {
    const { instructions, documents } = changed.agents?.[index] ?? {};
    return { ...agent, ...(typeof instructions === 'function' && { instructions }), ...(documents && { documents }) };
  });
  conversation.changeSettings({ ...changed, ...(whole && { agents: whole }) });
  if (agents || mode || modeSettings) void conversation.dispatch({ type: 'seed', agents, mode, modeSettings });
  // Another adapter may have other restrictions.
  conversation.refresh();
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

type Options = Omit<StoreOptions, 'storage' | 'requireStorage'>;

/** A store without the atoms that a page draws from, which a server with a thousand of them is spared. */
export type HeadlessStore = Omit<ConversationStore, keyof DerivedAtoms>;

/** A store together with its insides. */
export function openConversation(
  options: Options,
  makeAuthority: (conversation: Conversation) => Authority,
): { store: ConversationStore; conversation: Conversation } {
  checkHistory(options.messages ?? []);
  if (options.mode !== undefined) checkMode(options.mode);
  identify(options.agents ?? []);

  const conversation = new Conversation(options.id ?? 'default', makeAuthority);
  const atoms = deriveAtoms(conversation);
  followTurnNotices(conversation);
  dropTakeoverRefusals(conversation);
  conversation.views.add(atoms.$messages).add(atoms.$agents);
  return { store: { ...atoms, ...startConversation(conversation, options) }, conversation };
}

/** Loads the conversation, and runs its turns unless the authority does. */
export function startConversation(
  conversation: Conversation,
  { id, messages = [], ...settings }: Options,
): HeadlessStore {
  const { ledger, authority, composer, notices, announcer, $settings, $link, $save, $unsavedIds } = conversation;
  const runner = authority.runsTurns ? undefined : new Runner(conversation);
  const ready = authority.open(runner);
  configure(conversation, settings);
  if (messages.length > 0) void conversation.dispatch({ type: 'open', messages, userName: settings.userName });
  const actions = createActions(conversation, { ready });

  return {
    id: conversation.id,
    ready,
    $settings,
    $notices: notices.$shown,
    $draft: composer.$text,
    $link,
    $save,
    $unsavedIds,
    $uploads: conversation.$uploads,
    ...actions,
    liveParts: (messageId) => conversation.live.atomOf(messageId),
    subscribeToAgentUpdates(listener) {
      const subscription: typeof listener = (event) => listener(event);
      announcer.listeners.add(subscription);
      return () => void announcer.listeners.delete(subscription);
    },
    configure: (changed) => configure(conversation, changed),
    setDraft: (text) => composer.edit({ text }),
    notify: (notice) => notices.show(notice),
    dismissNotice: (kind) => notices.dismiss(kind),

    async destroy() {
      if (runner && conversation.head.job?.owner === conversation.owner) actions.stop();
      conversation.lifetime.abort();
      conversation.refresh();
      await authority.close();
      ledger.release(ledger.pending);
      conversation.watchers.clear();
      announcer.listeners.clear();
    },
  };
}
