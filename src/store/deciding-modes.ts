/** What the rules have to know of the two modes that end in a decision. Their plans load at first use. */
import { checkDecisionSettings, NO_CHANGE, type ChatModeHandler } from '../core/index.js';
import { OnDemand } from '../loading/index.js';
import { schemaCheck } from './runner/schema-check.js';

const plans = new OnDemand(() => import('./deciding/index.js'));

/** Ballots are checked against a schema, and the code for that should not wait another round trip. */
function loadPlans(): ReturnType<typeof plans.require> {
  void schemaCheck.load();
  return plans.require();
}

const WHOLE_TABLE = {
  allTakePart: true,
  checkSettings: checkDecisionSettings,
  handleConversationProgression: () => NO_CHANGE,
  endsRound: () => true,
};

export const decide: ChatModeHandler = {
  ...WHOLE_TABLE,
  name: 'decide',
  label: 'Decide',
  description: 'Everyone answers alone and reviews without names. Then the votes are counted.',
  settings: { options: [], rule: 'majority' },
  load: async () => ({ planTurn: (await loadPlans()).planDecision }),
};

export const debate: ChatModeHandler = {
  ...WHOLE_TABLE,
  name: 'debate',
  label: 'Debate',
  description: 'Agents argue their sides. Those without one judge, or you do.',
  settings: { rule: 'majority' },
  load: async () => ({ planTurn: (await loadPlans()).planDebate }),
};
