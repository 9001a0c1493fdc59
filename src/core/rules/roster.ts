import type { IdentifiedAgent, RosterEdits } from '../changes.js';
import { pick, steer } from '../floor.js';
import { enabling, enforceRoundRobinInvariant } from '../intent.js';
import { MAX_AGENTS } from '../limits.js';
import { enableIfAlone, roundRobin } from '../modes/round-robin.js';
import { idsOf, inRotationOrder, renumber } from '../order.js';
import { isSameJson } from '../same-json.js';
import { findAgent, type Draft, type Rules } from '../state.js';
import type { Agent, AgentProfile } from '../types.js';
import { updateTurns } from './jobs.js';

/** The fields of an agent's profile, each with the function that gives a value its type. */
export const PROFILE_TYPES = {
  name: String,
  instructions: String,
  model: String,
  backend: String,
  endpoint: String,
  color: String,
  avatar: String,
  temperature: Number,
  maxTokens: Number,
  historyTokens: Number,
};
const PROFILE_FIELDS = Object.keys(PROFILE_TYPES) as (keyof AgentProfile)[];

function createAgent(input: IdentifiedAgent, addedAt: string, displayOrder: number, tint: number): Agent {
  return { instructions: '', muted: false, displayOrder, addedAt, tint, ...input, enabled: false };
}

function patchAgent({ head }: Draft, id: string, patch: Partial<Agent>): void {
  const agent = findAgent(head, id);
  if (!agent || Object.entries(patch).every(([key, value]) => agent[key as keyof Agent] === value)) return;
  head.agents = head.agents.with(head.agents.indexOf(agent), { ...agent, ...patch });
}

/** Takes an agent out of every queue of turns to come. */
function dropFromQueues({ head }: Draft, agentId: string): void {
  const without = (ids?: readonly string[]): string[] | undefined => ids?.filter((id) => id !== agentId);
  if (head.job) head.job = { ...head.job, owed: without(head.job.owed), directed: without(head.job.directed) };
  head.stalled &&= { ...head.stalled, directed: without(head.stalled.directed) };
}

function passOnFrom(draft: Draft, agentId: string, handler = roundRobin.handleAgentRemoved): void {
  steer(draft, handler(draft.head.agents, agentId));
}

export function addAgent(draft: Draft, { agent }: RosterEdits['add-agent']): void {
  const { head, mode, stamp } = draft;
  const { agents } = head;
  if (findAgent(head, agent.id) || agents.length >= MAX_AGENTS) return;
  const tint = Math.max(-1, ...agents.map((other) => other.tint)) + 1;
  const seat = (agents.at(-1)?.displayOrder ?? -1) + 1;
  head.agents = inRotationOrder([...agents, createAgent(agent, stamp.at, seat, tint)]);
  if (agent.enabled === false) return;
  const asksForTurn = agent.enabled && agents.every((other) => !other.enabled);
  steer(draft, asksForTurn ? enabling(agent.id) : (mode.handleAgentAdded ?? enableIfAlone)(head.agents, agent.id));
}

function updateAgent(draft: Draft, { agentId, profile }: RosterEdits['update-agent']): void {
  const fields = PROFILE_FIELDS.filter((field) => field in profile);
  const patch = Object.fromEntries(fields.map((field) => [field, profile[field] ?? undefined]));
  if ('instructions' in patch) patch.instructions ??= '';
  patchAgent(draft, agentId, patch);
}

function removeAgent(draft: Draft, { agentId }: RosterEdits['remove-agent']): void {
  const { head, mode } = draft;
  if (!findAgent(head, agentId)) return;
  passOnFrom(draft, agentId, mode.handleAgentRemoved);
  head.agents = head.agents.filter((agent) => agent.id !== agentId);
  dropFromQueues(draft, agentId);
  updateTurns(draft, (turn) => (turn.agentId === agentId ? { ...turn, stopping: true } : turn));
}

function setMode(draft: Draft, { mode }: RosterEdits['set-mode']): void {
  const { head } = draft;
  if (head.mode === mode) return;
  head.mode = mode;
  head.modeState = undefined;
  head.stalled &&= { ...head.stalled, continues: false };
  head.job &&= { ...head.job, continues: false };
  if (draft.mode.parallel) head.picked = false;
  else steer(draft, enforceRoundRobinInvariant(head.agents));
}

/** Seats the agents of a new conversation all at once, since their order decides who is enabled. */
function seatAll(draft: Draft, inputs: readonly IdentifiedAgent[]): void {
  const { head, mode, stamp } = draft;
  head.agents = inRotationOrder(inputs.map((input, index) => createAgent(input, stamp.at, index, index)));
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
    const edited = PROFILE_FIELDS.filter((field) => old?.[field] !== agent[field]);
    const profile = Object.fromEntries(edited.map((field) => [field, agent[field]]));
    if (edited.length > 0) updateAgent(draft, { agentId: agent.id, profile });
  }
  for (const agentId of seededOrder) if (agentId && !places.has(agentId)) removeAgent(draft, { agentId });

  if (!keepsAuthorsOrder || inputs.some((agent) => agent.displayOrder !== undefined)) return;
  const placeOf = ({ id }: Agent): number => places.get(id) ?? inputs.length;
  const sorted = head.agents.toSorted((first, second) => placeOf(first) - placeOf(second));
  if (sorted.some((agent, index) => agent !== head.agents[index])) head.agents = renumber(sorted);
}

export const rosterRules: Rules<RosterEdits> = {
  'add-agent': addAgent,
  'update-agent': updateAgent,
  'remove-agent': removeAgent,
  'set-mode': setMode,

  seed(draft, { agents, mode }) {
    const { head } = draft;
    if (mode !== undefined && mode !== head.seed.mode) {
      setMode(draft, { mode });
      head.seed = { ...head.seed, mode };
    }
    if (!agents || isSameJson(agents, head.seed.agents)) return;
    if (head.agents.length + head.seed.agents.length === 0) seatAll(draft, agents);
    else mergeSeed(draft, agents);
    head.seed = { ...head.seed, agents };
  },

  enable(draft, { agentId, enabled }) {
    pick(draft, enabled ? enabling(agentId) : { toEnable: [], toDisable: [agentId] });
  },

  intent: (draft, { intent }) => pick(draft, intent),

  mute(draft, { agentId, muted }) {
    if (findAgent(draft.head, agentId)?.muted !== !muted) return;
    patchAgent(draft, agentId, { muted });
    if (muted) dropFromQueues(draft, agentId);
    if (draft.mode.parallel) return;
    if (muted) passOnFrom(draft, agentId);
    else steer(draft, enableIfAlone(draft.head.agents, agentId));
  },

  move({ head }, { agentId, index }) {
    const agent = findAgent(head, agentId);
    const place = Math.max(0, Math.min(index, head.agents.length - 1));
    if (!agent || head.agents[place] === agent) return;
    head.agents = renumber(head.agents.filter((other) => other !== agent).toSpliced(place, 0, agent));
  },
};
