import { PROFILE_FIELDS } from '../agent-fields.js';
import { listsTools } from '../agent-tools.js';
import { pick, steer } from '../floor.js';
import { enabling, enforceRoundRobinInvariant } from '../intent.js';
import { MAX_AGENTS, MAX_NAME_LENGTH } from '../limits.js';
import { modeContextOf, type ChatModeHandler, type ChatModeIntent } from '../modes/mode.js';
import { enableIfAlone, roundRobin } from '../modes/round-robin.js';
import { foldName } from '../names.js';
import { inRotationOrder, renumber } from '../order.js';
import { problems } from '../problems.js';
import { findAgent, type Draft } from '../state.js';
import { noteTypist } from '../typed-settings.js';
import type { Agent, AgentProfile, IdentifiedAgent } from '../types/index.js';
import { checkAgent, checkCount, checkEach, refuseIf, type Verdict } from './conditions.js';
import { updateTurns } from './jobs.js';
import { CHOICE, type Kinds, type Situation } from './kind.js';
import { holdWaiting } from './posts.js';

/** Edits of who takes part and whose turn it is. */
export interface RosterEdits {
  'add-agent': { agent: IdentifiedAgent };
  /** `null` removes a field. */
  'update-agent': { agentId: string; profile: { [Key in keyof AgentProfile]?: AgentProfile[Key] | null } };
  'remove-agent': { agentId: string };
  enable: { agentId: string; enabled: boolean };
  mute: { agentId: string; muted: boolean };
  move: { agentId: string; index: number };
  'set-mode': { mode: string };
  intent: { intent: ChatModeIntent };
}

function checkName({ head, actor }: Situation, agentId: string, name: string): Verdict {
  if (!name.trim()) return problems.failure('agent-unnamed');
  if (findAgent(head, agentId)?.name === name) return undefined;
  const taken = ['User', actor.name, ...head.agents.flatMap((agent) => (agent.id === agentId ? [] : agent.name))];
  const isTaken = !actor.isScript && taken.map(foldName).includes(foldName(name.trim()));
  return checkCount('name-too-long', name.length, MAX_NAME_LENGTH) ?? refuseIf(isTaken, 'agent-name-taken', { name });
}

export function checkModeName(modes: readonly ChatModeHandler[], name: string): Verdict {
  const names = modes.map((mode) => mode.name);
  return refuseIf(!names.includes(name), 'mode-unknown', { name, names: names.join(', ') });
}

export function createAgent({ head, stamp }: Draft, input: IdentifiedAgent, displayOrder: number, tint: number): Agent {
  const agent = { instructions: '', muted: false, displayOrder, addedAt: stamp.at, tint, ...input, enabled: false };
  if (head.length + head.waiting.length === 0) return agent;
  head.joins = (head.joins ?? 0) + 1;
  return { ...agent, joined: head.joins };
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

function passOnFrom(
  draft: Draft,
  agentId: string,
  handler: ChatModeHandler['handleAgentRemoved'] = roundRobin.handleAgentRemoved,
): void {
  const { head, mode } = draft;
  steer(draft, handler(head.agents, agentId, modeContextOf(head, mode)));
}

export function addAgent(draft: Draft, { agent }: RosterEdits['add-agent']): void {
  const { head, mode } = draft;
  const { agents } = head;
  if (findAgent(head, agent.id) || agents.length >= MAX_AGENTS) return;
  const tint = Math.max(-1, ...agents.map((other) => other.tint)) + 1;
  const seat = (agents.at(-1)?.displayOrder ?? -1) + 1;
  head.agents = inRotationOrder([...agents, createAgent(draft, agent, seat, tint)]);
  if (agent.enabled === false) return;
  const asksForTurn = agent.enabled && agents.every((other) => !other.enabled);
  steer(
    draft,
    asksForTurn
      ? enabling(agent.id)
      : (mode.handleAgentAdded ?? enableIfAlone)(head.agents, agent.id, modeContextOf(head, mode)),
  );
}

export function updateAgent(draft: Draft, { agentId, profile }: RosterEdits['update-agent']): void {
  const fields = PROFILE_FIELDS.filter((field) => field in profile);
  const patch = Object.fromEntries(fields.map((field) => [field, profile[field] ?? undefined]));
  if ('instructions' in patch) patch.instructions ??= '';
  patchAgent(draft, agentId, patch);
}

export function removeAgent(draft: Draft, { agentId }: RosterEdits['remove-agent']): void {
  const { head, mode } = draft;
  if (!findAgent(head, agentId)) return;
  passOnFrom(draft, agentId, mode.handleAgentRemoved);
  head.agents = head.agents.filter((agent) => agent.id !== agentId);
  dropFromQueues(draft, agentId);
  // Another agent may take its id before these go in.
  holdWaiting(draft, ({ to }) => !!to?.includes(agentId));
  updateTurns(draft, (turn) => (turn.agentId === agentId ? { ...turn, stopping: true } : turn));
}

export function setMode(draft: Draft, { mode }: RosterEdits['set-mode']): void {
  const { head } = draft;
  if (head.mode === mode) return;
  head.mode = mode;
  head.modeState = head.fallback = head.handedBack = undefined;
  // A decision that was asked for beside the mode goes on.
  head.stalled &&= { ...head.stalled, continues: head.stalled.aside && head.stalled.continues };
  head.job &&= { ...head.job, continues: head.job.aside && head.job.continues };
  if (draft.mode.allTakePart) head.picked = false;
  if (draft.mode.parallel) head.picked = false;
  else steer(draft, enforceRoundRobinInvariant(head.agents));
}

export const rosterKinds: Kinds<RosterEdits> = {
  'add-agent': {
    ...CHOICE,
    needs: 'manage',
    control: 'roster',
    holdsWords: true,
    isLockable: true,
    check: (situation, { agent: { id, name } }) =>
      checkCount('too-many-agents', situation.head.agents.length + 1, MAX_AGENTS) ??
      refuseIf(findAgent(situation.head, id), 'agent-id-taken', { id }) ??
      checkName(situation, id, name),
    apply(draft, { agent }) {
      // One that takes the place of a removed agent of the author's does not get that one's tools.
      const isNamesake = listsTools(draft.head) && draft.head.seed.agents.some(({ id }) => id === agent.id);
      noteTypist(draft, { agentId: agent.id }, { addedAt: draft.stamp.at, ...agent });
      addAgent(draft, { agent: isNamesake ? { tools: [], ...agent } : agent });
    },
  },

  'update-agent': {
    ...CHOICE,
    needs: 'manage',
    control: 'roster',
    holdsWords: true,
    isLockable: true,
    check: (situation, { agentId, profile: { name } }) =>
      checkAgent(situation, { agentId }) ??
      (name === undefined ? undefined : checkName(situation, agentId, name ?? '')),
    apply(draft, edit) {
      noteTypist(draft, { agentId: edit.agentId }, edit.profile);
      updateAgent(draft, edit);
    },
  },

  'remove-agent': {
    ...CHOICE,
    needs: 'manage',
    control: 'roster',
    isLockable: true,
    check: checkAgent,
    apply: removeAgent,
  },

  'set-mode': {
    ...CHOICE,
    needs: 'manage',
    control: 'turn-order',
    isLockable: true,
    check: ({ modes }, { mode }) => checkModeName(modes, mode),
    apply: setMode,
  },

  enable: {
    ...CHOICE,
    needs: 'speak',
    control: 'turn-order',
    check: checkAgent,
    apply(draft, { agentId, enabled }) {
      pick(draft, enabled ? enabling(agentId) : { toEnable: [], toDisable: [agentId] });
    },
  },

  intent: {
    ...CHOICE,
    needs: 'speak',
    control: 'turn-order',
    check: (situation, { intent }) =>
      checkEach([...intent.toEnable, ...intent.toDisable], (agentId) => checkAgent(situation, { agentId })),
    apply: (draft, { intent }) => pick(draft, intent),
  },

  mute: {
    ...CHOICE,
    needs: 'manage',
    control: 'turn-order',
    check: checkAgent,
    apply(draft, { agentId, muted }) {
      if (findAgent(draft.head, agentId)?.muted !== !muted) return;
      patchAgent(draft, agentId, { muted });
      if (muted) dropFromQueues(draft, agentId);
      if (draft.mode.parallel) return;
      if (muted) passOnFrom(draft, agentId);
      else steer(draft, enableIfAlone(draft.head.agents, agentId));
    },
  },

  move: {
    ...CHOICE,
    needs: 'manage',
    control: 'turn-order',
    isLockable: true,
    check: (situation, { agentId, index }) =>
      refuseIf(!Number.isInteger(index), 'agent-index-invalid', { index: String(index) }) ??
      checkAgent(situation, { agentId }),
    apply({ head }, { agentId, index }) {
      const agent = findAgent(head, agentId);
      const place = Math.max(0, Math.min(index, head.agents.length - 1));
      if (!agent || head.agents[place] === agent) return;
      head.agents = renumber(head.agents.filter((other) => other !== agent).toSpliced(place, 0, agent));
    },
  },
};
