/** Holds the agents that people add, edit and import to what the config offers. */
import {
  AUTHORS_FIELDS,
  coreProblems,
  findAgent,
  PROFILE_FIELDS,
  type Agent,
  type AgentInput,
  type Edit,
  type Head,
  type IdentifiedAgent,
} from '../../core/index.js';
import { cleanName, knownFields } from '../../store/index.js';
import { forbidden } from '../errors.js';
import { problems } from '../problems.js';
import type { Services } from './services.js';
import { hasAuthorsInstructions } from './shown-head.js';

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
function keepingInstructions<Fields extends Profile>(
  { config }: Services,
  head: Head,
  known: Agent | undefined,
  fields: Fields,
): Fields {
  const wereWithheld = known && !config.shareInstructions && hasAuthorsInstructions(head, known);
  return wereWithheld && !fields.instructions ? { ...fields, instructions: known.instructions } : fields;
}

export function checkAgentCount({ config: { limits } }: Services, count: number): void {
  if (count > limits.agents) throw coreProblems.error('too-many-agents', { count, limit: limits.agents });
}

export function newAgent(services: Services, given: Profile & { id: string }): IdentifiedAgent {
  const agent = { ...knownFields(given as Partial<AgentInput>), id: given.id, name: cleanName(given.name) };
  checkModel(services, agent.model);
  return withinBudgets(services, agent.id, agent);
}

/** A field that is given as empty is removed. */
export function updatedProfile(services: Services, head: Head, agentId: string, given: Profile): Profile {
  const known = findAgent(head, agentId);
  const named = PROFILE_FIELDS.filter((name) => name in given && !AUTHORS_FIELDS.includes(name));
  const profile: Profile = {
    ...Object.fromEntries(BUDGETS.flatMap((budget) => (known?.[budget] ? [[budget, known[budget]]] : []))),
    ...Object.fromEntries(named.map((name) => [name, null])),
    ...knownFields(given as Partial<AgentInput>),
    ...('name' in given && { name: cleanName(given.name) }),
  };
  checkModel(services, profile.model, known);
  return keepingInstructions(services, head, known, withinBudgets(services, agentId, profile));
}

export function importedAgent(services: Services, head: Head, agent: Agent): Agent {
  const seeded = head.seed.agents.find(({ id }) => id === agent.id);
  const known = findAgent(head, agent.id) ?? (seeded as Agent | undefined);
  checkModel(services, agent.model, known);
  const bounded = withinBudgets(services, agent.id, agent, { isLowered: true });
  const authors = Object.fromEntries(AUTHORS_FIELDS.map((name) => [name, known?.[name]]));
  return keepingInstructions(services, head, known, { ...bounded, ...authors });
}
