import { chooseAgent, renderMark } from '../../elements/index.js';
import type { Action, Extension, Panel } from '../../setup/index.js';
import { strings } from './strings.js';

/** Has one agent sum the discussion up, and marks what it writes. */
export const summaries: Extension = {
  name: 'summaries',
  runActions: summaryActions,
  views: {
    messageFooter: ({ t }, { message }) => message.summary && renderMark('summary', t(strings.summary)),
    waiting({ store, t }, { message: { summarizerId } }) {
      const agent = store.$agents.get().find(({ id }) => id === summarizerId);
      return summarizerId && renderMark('summary', agent ? t(strings.summaryBy, agent.name) : t(strings.summary));
    },
  },
};

function summaryActions(panel: Panel): Action[] {
  const { store, t } = panel;
  if (store.$refusals.get()['next-turn'] || store.$restrictions.get().summary) return [];
  const { draftTo } = store.$settings.get();
  // While the person whispers, only those who hear it can sum it up.
  const agents = store.$agents.get().filter(({ id }) => draftTo?.includes(id) ?? true);
  const noAgents = agents.length ? undefined : strings.noAgents;
  const nothingSaid = store.$messages.get().length ? undefined : strings.nothingSaid;
  const question = {
    title: t(strings.summariseTitle),
    label: t(strings.summariser),
    confirmLabel: t(strings.summariseConfirm),
    agents,
  };
  return [
    {
      label: t(strings.summarise),
      refusal: t(noAgents ?? nothingSaid),
      run: () => chooseAgent(panel, question, (id) => store.summarize(id)),
    },
  ];
}
