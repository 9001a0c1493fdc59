/** The agents and the mode that a page's author gives, as against what the person has changed since. */
import { PROFILE_FIELDS } from '../agent-fields.js';
import { idsOf } from '../by-id.js';
import { steer } from '../floor.js';
import { isSameJson } from '../json.js';
import { inRotationOrder, renumber } from '../order.js';
import type { Draft } from '../state.js';
import type { Agent, IdentifiedAgent, SettingsByMode } from '../types/index.js';
import { REPORT, type Kinds } from './kind.js';
import { seedModeSettings } from './mode-settings.js';
import { addAgent, createAgent, removeAgent, setMode, updateAgent } from './roster.js';

export interface SeedEdits {
  seed: { agents?: readonly IdentifiedAgent[]; mode?: string; modeSettings?: SettingsByMode };
}

/** Seats the agents of a new conversation all at once, since their order decides who is enabled. */
function seatAll(draft: Draft, inputs: readonly IdentifiedAgent[]): void {
  const { head, mode } = draft;
  head.agents = inRotationOrder(inputs.map((input, index) => createAgent(draft, input, index, index)));
  const said = new Map(inputs.map(({ id, enabled }) => [id, enabled]));
  const asked = head.agents.filter(({ id }) => said.get(id));
  const willing = head.agents.filter(({ id, muted }) => said.get(id) ?? (mode.parallel || !muted));
  steer(draft, { toEnable: idsOf(asked.length > 0 && !mode.parallel ? asked : willing), toDisable: [] });
}

/** Applies what the author has changed since their last list, and leaves the person's changes alone. */
function mergeSeed(draft: Draft, inputs: readonly IdentifiedAgent[]): void {
  const { head } = draft;
  const before = new Map(head.seed.agents.map((input) => [input.id, input]));
  const places = new Map(inputs.map(({ id }, index) => [id, index]));
  const seated = new Set(idsOf(head.agents));
  const seededOrder = [...before.keys()].filter((id) => seated.has(id ?? ''));
  const keepsAuthorsOrder = seededOrder.every((id, index) => head.agents[index]?.id === id);

  for (const agent of inputs) {
    const old = before.get(agent.id);
    if (!old && !seated.has(agent.id)) {
      addAgent(draft, { agent });
      continue;
    }
    const edited = PROFILE_FIELDS.filter((field) => !isSameJson(old?.[field], agent[field]));
    const profile = Object.fromEntries(edited.map((field) => [field, agent[field]]));
    if (edited.length > 0) updateAgent(draft, { agentId: agent.id, profile });
  }
  for (const agentId of seededOrder) if (agentId && !places.has(agentId)) removeAgent(draft, { agentId });

  if (!keepsAuthorsOrder || inputs.some((agent) => agent.displayOrder !== undefined)) return;
  const placeOf = ({ id }: Agent): number => places.get(id) ?? inputs.length;
  const sorted = head.agents.toSorted((first, second) => placeOf(first) - placeOf(second));
  if (sorted.some((agent, index) => agent !== head.agents[index])) head.agents = renumber(sorted);
}

function seed(draft: Draft, { agents, mode, modeSettings }: SeedEdits['seed']): void {
  const { head } = draft;
  if (mode !== undefined && mode !== head.seed.mode) {
    setMode(draft, { mode });
    head.seed = { ...head.seed, mode };
  }
  if (modeSettings) seedModeSettings(draft, modeSettings);
  if (!agents || isSameJson(agents, head.seed.agents)) return;
  if (head.agents.length + head.seed.agents.length === 0) seatAll(draft, agents);
  else mergeSeed(draft, agents);
  head.seed = { ...head.seed, agents };
}

export const seedKinds: Kinds<SeedEdits> = { seed: { ...REPORT, apply: seed } };
