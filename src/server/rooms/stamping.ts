import { findAgent, type Agent, type AgentProfile, type Edit, type Head } from '../../core/index.js';
import { checkLimit } from '../../store/index.js';
import type { Person } from '../access/people.js';
import { forbidden } from '../errors.js';
import { problems } from '../problems.js';
import { hasAuthorsInstructions } from './projection.js';
import type { Services } from './room.js';

type Profile = Extract<Edit, { type: 'update-agent' }>['profile'];

function checkModel({ backends: { models } }: Services, model: string | null | undefined, known?: Agent): void {
  if (!model || model === known?.model || models.has(model)) return;
  const code = models.size > 0 ? 'server-model-not-offered' : 'server-no-models';
  throw forbidden(problems.failure(code, { model, models: [...models].join(', ') }));
}

const BUDGETS = ['maxTokens', 'historyTokens'] as const;

/** The config's value for this agent. For one that people add it is the highest, if every agent has one. */
function ceilingOf({ config: { agents } }: Services, agentId: string, budget: (typeof BUDGETS)[number]): number {
  const configured = agents.find(({ id }) => id === agentId);
  return Math.max(...(configured ? [configured] : agents).map((agent) => agent[budget] ?? Infinity));
}

/** A budget that is taken away becomes the ceiling. One above it is refused, or else `isLowered` to it. */
function withinBudgets<Fields extends Profile>(
  services: Services,
  agentId: string,
  fields: Fields,
  { isLowered = false } = {},
): Fields {
  const bounded = BUDGETS.flatMap((budget) => {
    const ceiling = ceilingOf(services, agentId, budget);
    const wanted = fields[budget] ?? ceiling;
    if (wanted > ceiling && !isLowered)
      throw forbidden(problems.failure('server-over-ceiling', { field: budget, limit: ceiling }));
    return ceiling < Infinity ? [[budget, Math.min(wanted, ceiling)]] : [];
  });
  return { ...fields, ...Object.fromEntries(bounded) };
}

/** A page shows the config's instructions as empty, and saving that form must not erase them. */
function keepingInstructions<Fields extends Profile | AgentProfile>(
  { config }: Services,
  head: Head,
  known: Agent | undefined,
  fields: Fields,
): Fields {
  const wereWithheld = known && !config.shareInstructions && hasAuthorsInstructions(head, known);
  return wereWithheld && !fields.instructions ? { ...fields, instructions: known.instructions } : fields;
}

/** The edit as it is stored: under the person's name, and within what the config offers. */
export function stampEdit(services: Services, head: Head, person: Person, edit: Edit): Edit {
  const { limits } = services.config;
  switch (edit.type) {
    case 'send':
      // They are part of every write and update until they are posted.
      if (head.waiting.length > 0)
        checkLimit('characters waiting', JSON.stringify([head.waiting, edit.post]).length, limits.bodyBytes);
      return edit;
    case 'add-agent':
      checkLimit('agents', head.agents.length + 1, limits.agents);
      checkModel(services, edit.agent.model);
      return { ...edit, agent: withinBudgets(services, edit.agent.id, edit.agent) };
    case 'update-agent': {
      const known = findAgent(head, edit.agentId);
      const { endpoint, backend, ...profile } = edit.profile;
      checkModel(services, profile.model, known);
      const kept = BUDGETS.flatMap((budget) => (known?.[budget] ? [[budget, known[budget]]] : []));
      const bounded = withinBudgets(services, edit.agentId, { ...(Object.fromEntries(kept) as Profile), ...profile });
      return { ...edit, profile: keepingInstructions(services, head, known, bounded) };
    }
    case 'replace': {
      checkLimit('agents', edit.head.agents.length, limits.agents);
      const agents = edit.head.agents.map((agent) => {
        const seeded = head.seed.agents.find(({ id }) => id === agent.id);
        const known = findAgent(head, agent.id) ?? (seeded as Agent | undefined);
        checkModel(services, agent.model, known);
        const bounded = withinBudgets(services, agent.id, agent, { isLowered: true });
        return keepingInstructions(services, head, known, { ...bounded, backend: known?.backend });
      });
      return { ...edit, head: { ...edit.head, agents } };
    }
    default:
      return edit;
  }
}
