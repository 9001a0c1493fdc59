/** Turns an agent as a page gives it into one that can be stored. */
import {
  AGENT_FIELDS,
  agentIdFromName,
  checkDocuments,
  coreProblems,
  fitsField,
  isNumeric,
  wantedFor,
  type Field,
  MAX_AGENTS,
  MAX_NAME_LENGTH,
  type AgentInput,
  type AuthorsAgent,
  type IdentifiedAgent,
} from '../core/index.js';

export function cleanName(name: unknown): string {
  const clean = typeof name === 'string' ? name.trim().replace(/\s+/g, ' ') : '';
  if (!clean) throw coreProblems.error('agent-unnamed');
  if (clean.length > MAX_NAME_LENGTH)
    throw coreProblems.error('name-too-long', { count: clean.length, limit: MAX_NAME_LENGTH });
  return clean;
}

const KNOWN_FIELDS: Record<string, Field> = {
  ...AGENT_FIELDS,
  id: { type: 'text' },
  enabled: { type: 'flag' },
  muted: { type: 'flag' },
  displayOrder: { type: 'amount' },
  addedAt: { type: 'text' },
};

function inType(field: Field, name: string, given: unknown): unknown {
  if (typeof given === 'function') throw new TypeError(`Only in "agents" can an agent's ${name} be a function.`);
  if (name === 'documents' && (given as unknown[]).length)
    throw new TypeError('Only in "agents" can an agent have documents.');
  if (field.type === 'text') return String(given);
  if (field.type === 'flag') return Boolean(given);
  if (isNumeric(field)) {
    if (Number.isFinite(Number(given))) return Number(given);
    throw new TypeError(`An agent's ${name} must be a number, not "${given}".`);
  }
  if (!fitsField(field, given)) throw new TypeError(`An agent's ${name} must be ${wantedFor(field)}.`);
  // A copy that can be stored, which a framework's proxy cannot. In a `body`, `undefined` and `null` mean the same.
  return JSON.parse(JSON.stringify(given, (_, value: unknown) => (name === 'body' ? (value ?? null) : value)));
}

/** An agent's known fields, in their types. A key in its description is left behind, and so never stored. */
export function knownFields(input: Partial<AgentInput>): Partial<AgentInput> {
  const fields = Object.entries(KNOWN_FIELDS).flatMap(([name, field]) => {
    const given = input[name as keyof AgentInput] ?? '';
    return given === '' ? [] : [[name, inType(field, name, given)]];
  });
  return Object.fromEntries(fields);
}

/** Gives each agent an id that is not `taken`, made from its name where it has none. Functions and documents are not stored, and are left out. */
export function identify(inputs: readonly AuthorsAgent[], taken = new Set<string>()): IdentifiedAgent[] {
  const count = inputs.length + taken.size;
  if (count > MAX_AGENTS) throw coreProblems.error('too-many-agents', { count, limit: MAX_AGENTS });
  const known = inputs.map(({ instructions, documents, ...input }) => {
    checkDocuments(documents ?? []);
    const stored = {
      instructions: typeof instructions === 'function' ? undefined : instructions,
      documents: documents && [],
    };
    return knownFields({ ...input, ...stored });
  });
  for (const { id } of known) {
    if (id && taken.has(id)) throw coreProblems.error('agent-id-taken', { id });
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
