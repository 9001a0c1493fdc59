import {
  findAgent,
  MAX_AGENTS,
  MAX_NAME_LENGTH,
  PROFILE_TYPES,
  type Agent,
  type AgentInput,
  type Control,
  type Head,
  type IdentifiedAgent,
} from '../core/index.js';
import { agentIdFromName } from './ids.js';
import type { ConversationStore } from './types.js';

export function checkLimit(what: string, count: number, limit: number): void {
  if (count > limit) throw new RangeError(`That is too many ${what}: ${count}. The limit is ${limit}.`);
}

export function requireAgent(head: Head, id: string): Agent {
  const agent = findAgent(head, id);
  if (!agent) throw new RangeError(`No agent has the id "${id}".`);
  return agent;
}

/** Throws the backend's reason if it cannot honour this control. */
export function checkAllowed({ $restrictions }: Pick<ConversationStore, '$restrictions'>, control: Control): void {
  const reason = $restrictions.get()[control];
  if (reason) throw new Error(reason);
}

export function cleanName(name: unknown): string {
  const clean = typeof name === 'string' ? name.trim().replace(/\s+/g, ' ') : '';
  if (!clean) throw new TypeError('An agent needs a name.');
  checkLimit('characters in a name', clean.length, MAX_NAME_LENGTH);
  return clean;
}

const FIELD_TYPES = {
  ...PROFILE_TYPES,
  id: String,
  enabled: Boolean,
  muted: Boolean,
  displayOrder: Number,
  addedAt: String,
};

/** An agent's known fields, in their types. A key in its description is left behind, and so never stored. */
export function knownFields(input: Partial<AgentInput>): Partial<AgentInput> {
  const fields = Object.entries(FIELD_TYPES).flatMap(([field, asType]) => {
    const given = input[field as keyof AgentInput] ?? '';
    const value = asType(given);
    if (asType === Number && !Number.isFinite(value))
      throw new TypeError(`An agent's ${field} must be a number, not "${given}".`);
    return given === '' ? [] : [[field, value]];
  });
  return Object.fromEntries(fields);
}

/** Gives each agent an id that is not `taken`, made from its name where it has none. */
export function identify(inputs: readonly AgentInput[], taken = new Set<string>()): IdentifiedAgent[] {
  checkLimit('agents', inputs.length + taken.size, MAX_AGENTS);
  const known = inputs.map(knownFields);
  for (const { id } of known) {
    if (id && taken.has(id)) throw new RangeError(`Two agents have the id "${id}".`);
    if (id) taken.add(id);
  }
  return known.map((input) => {
    const name = cleanName(input.name);
    let id = input.id || agentIdFromName(name);
    for (let copy = 2; !input.id && taken.has(id); copy++) id = `${agentIdFromName(name)}-${copy}`;
    taken.add(id);
    return { ...input, id, name };
  });
}
