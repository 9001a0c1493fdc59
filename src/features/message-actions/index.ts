import type { Message } from '../../core/index.js';
import { chooseAgent, followChange, renderMark } from '../../elements/index.js';
import type { Action, Extension, Panel } from '../../setup/index.js';
import { copy, renderCopied } from './copy.js';
import { confirmDelete, edit } from './dialogs.js';
import { strings } from './strings.js';
import { styles } from './styles.js';

/** Copy, Edit, Regenerate, Leave out and Delete. */
export const messageActions: Extension = {
  name: 'message-actions',
  styles,
  messageActions: actionsFor,
  views: {
    messageFooter: (panel, { message }) =>
      message.excluded
        ? [renderMark('excluded', panel.t(strings.excluded)), renderCopied(panel, message)]
        : renderCopied(panel, message),
  },
};

function actionsFor(panel: Panel, message: Message): Action<[Message]>[] {
  const { store, t } = panel;
  const { id, role, status, excluded } = message;
  const { past, messages: closed } = store.$restrictions.get();
  const cannotAmend = t(past) ?? (status === 'streaming' ? t(strings.stillWriting) : undefined);
  const cannotBranch = cannotAmend ?? (store.$floor.get().busy ? t(strings.busy) : undefined);
  const cannotEdit = cannotBranch ?? (role === 'user' ? t(closed) : undefined);
  return [
    { label: t(strings.copy), run: copy },
    { label: t(strings.edit), refusal: cannotEdit, run: edit },
    ...(role === 'agent' ? regenerateActions(message, cannotBranch, panel) : []),
    {
      label: excluded ? t(strings.include) : t(strings.exclude),
      description: excluded ? t(strings.includeHint) : t(strings.excludeHint),
      refusal: cannotAmend,
      run: () => store.excludeMessage(id, !excluded),
    },
    { label: t(strings.delete), refusal: cannotAmend, destructive: true, run: confirmDelete },
  ];
}

function regenerateActions(message: Message, refusal: string | undefined, panel: Panel): Action<[Message]>[] {
  const { store, t } = panel;
  const { id, agentId, audience, name } = message;
  const allowed = store.$agents.get().filter((agent) => audience?.includes(agent.id) ?? true);
  const agents = allowed.filter((agent) => agent.id !== agentId);
  const again = {
    label: t(strings.regenerate),
    refusal: refusal ?? (agents.length < allowed.length ? undefined : t(strings.authorGone, name)),
    run: () => followChange(panel, () => store.regenerate(id)),
  };
  const question = {
    title: t(strings.regenerateTitle),
    label: t(strings.regenerator),
    confirmLabel: t(strings.regenerate),
  };
  const run = (): void =>
    chooseAgent(panel, { ...question, agents }, (other) => store.regenerate(id, { agentId: other }));
  return agents.length ? [again, { label: t(strings.regenerateWith), refusal, run }] : [again];
}
