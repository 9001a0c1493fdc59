import { resultIn, type Message } from '../../core/index.js';
import { chooseAgent, followChange, offer, renderMark } from '../../elements/index.js';
import type { Action, Extension, Panel } from '../../setup/index.js';
import { copyAction } from './copy.js';
import { confirmDelete, edit } from './dialogs.js';
import { strings } from './strings.js';

const REGENERATE_ICON = 'M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 3.5v5h-5';

/** Copy, Edit, Regenerate, Leave out and Delete. The simple view has only the first. */
export const messageActions: Extension = {
  name: 'message-actions',
  messageActions: (panel, message) => [
    copyAction(panel, message),
    ...(panel.view === 'full' ? changesTo(message, panel) : []),
  ],
  views: {
    messageFooter: ({ t, view }, { message }) =>
      message.excluded && view === 'full' && renderMark('excluded', t(strings.excluded)),
  },
};

function changesTo(message: Message, panel: Panel): Action<[Message]>[] {
  const { store, t } = panel;
  const { id: messageId, role, excluded = false } = message;
  const to = store.$settings.get().draftTo;
  const isCounted = message.phase?.mayAbstain || resultIn(message);
  // A person's edited message is sent again.
  const canEdit = role === 'agent' ? !isCounted : !store.$refusals.get().send;
  const editing = { label: t(strings.edit), run: edit };
  const leavingOut = {
    label: excluded ? t(strings.include) : t(strings.exclude),
    description: excluded ? t(strings.includeHint) : t(strings.excludeHint),
    run: () => store.excludeMessage(messageId, !excluded),
  };
  return [
    ...(canEdit ? offer<[Message]>(panel, { type: 'edit', messageId, text: strings.edit, to }, editing) : []),
    ...(role === 'agent' && !resultIn(message) ? regenerateActions(message, panel) : []),
    ...offer(panel, { type: 'exclude', messageId, excluded: !excluded }, leavingOut),
    ...offer(panel, { type: 'delete', messageId }, { label: t(strings.delete), destructive: true, run: confirmDelete }),
  ];
}

function regenerateActions(message: Message, panel: Panel): Action<[Message]>[] {
  const { store, t } = panel;
  const { id: messageId, agentId, audience, name } = message;
  const allowed = store.$agents.get().filter((agent) => audience?.includes(agent.id) ?? true);
  const others = allowed.filter((agent) => agent.id !== agentId);
  const again = {
    label: t(strings.regenerate),
    icon: REGENERATE_ICON,
    refusal: others.length < allowed.length ? undefined : t(strings.authorGone, name),
    run: () => followChange(panel, () => store.regenerate(messageId)),
  };
  const ask = (): void =>
    chooseAgent(
      panel,
      {
        title: t(strings.regenerateTitle),
        label: t(strings.regenerator),
        confirmLabel: t(strings.regenerate),
        agents: others,
      },
      (other) => store.regenerate(messageId, { agentId: other }),
    );
  const byAnother = { label: t(strings.regenerateWith), run: ask };
  return [
    ...offer(panel, { type: 'regenerate', messageId }, again),
    ...(others[0] && !message.phase?.mayAbstain
      ? offer(panel, { type: 'regenerate', messageId, agentId: others[0].id }, byAnother)
      : []),
  ];
}
