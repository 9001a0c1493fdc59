/** The shape of records that come from outside: from a storage or from a file. Never needed for a first reply. */
import * as v from 'valibot';
import { HANDOVER_KINDS } from './handovers.js';
import { mapAgentFields, type AgentProfile } from './agent-fields.js';
import { fitsField, isNumeric, wantedFor, type Field } from './fields.js';
import type { Phase } from './phases/types.js';
import type { Agent, Head, Json, Message } from './types/index.js';

/** A schema for each field, so that a field added to the type cannot be forgotten here. */
type Fields<Type> = { [Key in keyof Type]-?: v.GenericSchema };

const text = v.string();
const id = v.pipe(text, v.nonEmpty('Expected an id but received ""'));
const number = v.pipe(v.number(), v.finite());
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** A record was JSON before it was read, so any value in it is. */
const json = v.custom<Json>(() => true);

/** Pages and tools write `null` for a value that is not there. */
function absentOr<Value>(
  schema: v.GenericSchema<Value>,
): v.OptionalSchema<v.GenericSchema<Value | null, Value | undefined>, undefined> {
  return v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((value) => value ?? undefined),
    ),
  );
}

const maybe = { text: absentOr(text), number: absentOr(number), flag: absentOr(v.boolean()) };
const maybeIds = v.optional(v.array(text));
const maybeJson = v.optional(json);

const problem = v.optional(v.object({ code: text, values: v.optional(v.record(text, v.union([text, number]))) }));
const meta = v.record(text, json);

const usage = v.object({
  inputTokens: number,
  outputTokens: number,
  cachedTokens: maybe.number,
  cost: v.nullable(number),
  partial: v.optional(v.literal(true)),
});

const storedValue = v.object({ id, bytes: count, mediaType: maybe.text });
const textSize = v.object({ tokens: number, words: count });

const filePart = v.object({
  type: v.literal('file'),
  name: text,
  mediaType: text,
  url: maybe.text,
  content: maybe.text,
  encoding: maybe.text,
  preview: maybe.text,
  stored: v.optional(
    v.object({ ...storedValue.entries, preview: v.optional(storedValue), textSize: v.optional(textSize) }),
  ),
});

const FORM_TEXTS = ['id', 'personId', 'personName', 'message', 'fault'] as const;

const part = v.variant('type', [
  v.object({ type: v.picklist(['text', 'reasoning']), text, seconds: maybe.number, echo: maybeJson }),
  v.object({
    type: v.literal('tool'),
    id: text,
    name: text,
    state: v.picklist(['input', 'running', 'approval', 'done', 'failed', 'denied']),
    inputText: maybe.text,
    input: maybeJson,
    output: maybeJson,
    error: maybe.text,
    problem,
    shared: maybe.flag,
    label: maybe.text,
    private: maybe.flag,
    transfer: v.optional(v.object({ agentId: text, name: text })),
    form: v.optional(v.object({ ...v.entriesFromList(FORM_TEXTS, maybe.text), schema: maybeJson })),
    answer: maybeJson,
    step: v.optional(count),
    progress: maybe.text,
    approvalId: maybe.text,
    question: maybe.text,
    approved: maybe.flag,
    echo: maybeJson,
  }),
  v.object({ type: v.literal('source'), url: maybe.text, title: maybe.text }),
  filePart,
  v.object({ type: v.literal('data'), name: text, data: json, id: maybe.text, text: maybe.text }),
]);

export const filesSchema = v.array(filePart);

const lastSeat = v.optional(v.object({ id: text, displayOrder: number, addedAt: text, turns: count }));

const phase = v.object({
  index: count,
  ...v.entriesFromList(['name', 'heading', 'task'], maybe.text),
  ...v.entriesFromList(['folded', 'hidesOwn', 'inOrder', 'mayAbstain', 'continues'], maybe.flag),
  output: maybeJson,
  sees: v.optional(v.picklist(['others', 'nobody', 'anonymous'])),
  sides: v.optional(v.record(text, text)),
  askedIds: maybeIds,
  restIds: maybeIds,
  answers: v.optional(v.array(v.object({ agentId: text, name: text }))),
  spent: v.optional(usage),
} satisfies Fields<Phase>);
const memory = v.optional(v.object({ id, text, until: count }));

export const messageSchema = v.object({
  id,
  role: v.picklist(['user', 'agent']),
  name: text,
  text,
  round: count,
  status: v.picklist(['streaming', 'complete', 'stopped', 'interrupted', 'error']),
  parentId: v.nullable(id),
  depth: count,
  createdAt: maybe.text,
  agentId: maybe.text,
  personId: maybe.text,
  byStaff: maybe.flag,
  color: maybe.text,
  tint: v.optional(count),
  reasoning: maybe.text,
  parts: v.optional(v.array(part)),
  turnId: maybe.text,
  groupId: maybe.text,
  audience: maybeIds,
  joins: v.optional(count),
  excluded: maybe.flag,
  deleted: maybe.flag,
  aside: maybe.text,
  summary: maybe.flag,
  procedure: v.optional(v.object({ mode: text, settings: meta, start: count })),
  phase: v.optional(phase),
  output: maybeJson,
  requests: v.optional(count),
  model: maybe.text,
  usage: v.optional(usage),
  repetition: maybe.number,
  cutOff: v.optional(v.picklist(['length', 'filter', 'tool-limit'])),
  backendId: maybe.text,
  error: maybe.text,
  problem,
  meta: v.optional(meta),
  metaByPerson: v.optional(v.record(text, meta)),
  briefing: v.optional(
    v.object({
      instructions: text,
      ranges: v.array(v.tuple([count, count])),
      trimmed: v.optional(v.literal(true)),
      isPersonal: maybe.flag,
      memory,
      joined: v.optional(count),
      start: v.optional(count),
      pictures: v.optional(count),
      size: v.optional(v.object({ tokens: number, words: number, counted: maybe.number })),
    }),
  ),
  rotation: v.optional(v.object({ round: count, last: lastSeat, nextId: maybe.text, modeState: maybeJson })),
  versions: v.optional(v.array(v.object({ id, leafId: id, length: count }))),
} satisfies Fields<Message>);

function fieldSchema(field: Field): v.GenericSchema {
  if (isNumeric(field)) return maybe.number;
  return field.type === 'text'
    ? maybe.text
    : absentOr(v.custom((value) => fitsField(field, value), `Expected ${wantedFor(field)}`));
}

type ProfileSchemas = {
  [Key in keyof AgentProfile]-?: v.OptionalSchema<v.GenericSchema<unknown, AgentProfile[Key] | undefined>, undefined>;
};

export const agentSchema = v.object({
  ...(mapAgentFields(fieldSchema) as ProfileSchemas),
  id,
  name: text,
  instructions: text,
  enabled: v.boolean(),
  muted: v.boolean(),
  displayOrder: number,
  addedAt: text,
  tint: count,
  joined: v.optional(count),
} satisfies Fields<Agent>);

const toDo = { owed: maybeIds, directed: maybeIds, continues: maybe.flag, aside: maybe.flag, skipped: maybeIds };

const job = v.object({
  id,
  owner: text,
  turns: v.array(v.object({ id, agentId: text, askedId: text, messageIds: v.array(text) })),
  retries: maybeIds,
  audience: maybeIds,
  personId: maybe.text,
  ...toDo,
});

const waiting = v.object({
  id,
  text,
  name: text,
  personId: maybe.text,
  files: v.optional(filesSchema),
  to: maybeIds,
  joins: v.optional(count),
  wholeRound: maybe.flag,
  byStaff: maybe.flag,
  summarizerId: v.optional(id),
  decision: v.optional(meta),
  returned: maybe.flag,
  waitsFor: v.picklist(['turn', 'network', 'person']),
  owner: text,
});

const run = v.object({
  id,
  caps: v.object({
    turns: maybe.number,
    rounds: maybe.number,
    maxTokens: maybe.number,
    maxCost: maybe.number,
    stopPhrase: maybe.text,
  }),
  status: v.picklist(['running', 'paused', 'ended']),
  reason: v.optional(
    v.picklist([
      ...(['turns', 'rounds', 'tokens', 'cost', 'unknown-cost', 'stop-phrase', 'circles'] as const),
      ...(['error', 'stopped', 'interrupted', 'nobody', 'floor-returned'] as const),
    ]),
  ),
  audience: maybeIds,
  personId: maybe.text,
  firstRound: count,
  turns: count,
  usage,
});

const record = v.object(v.entriesFromList(['decisions', 'majority', 'dissent', 'changed'], count));

const stats = v.object({
  usage,
  health: v.nullable(v.object({ score: number, local: v.optional(v.literal(true)) })),
  agents: v.record(text, v.object({ name: text, turns: count, characters: count, usage, record: v.optional(record) })),
  rounds: v.array(v.object({ round: count, usage, health: maybe.number })),
});

const event = v.object({
  agentId: text,
  turnId: text,
  status: v.picklist(['thinking', 'streaming', 'complete', 'stopped', 'error']),
});

export const headSchema = v.object({
  format: count,
  revision: v.pipe(count, v.minValue(1)),
  title: text,
  renamed: maybe.flag,
  renamedBy: maybe.text,
  typists: v.optional(
    v.array(v.object({ agentId: maybe.text, mode: maybe.text, field: text, personId: text, mark: maybe.text })),
  ),
  updatedAt: text,
  agents: v.array(agentSchema),
  seed: v.object({ agents: v.array(v.object({ name: text })), mode: maybe.text }),
  mode: text,
  modeSettings: v.optional(v.record(text, v.record(text, json))),
  fallback: v.optional(v.object({ error: text, problem })),
  handedBack: maybe.flag,
  handovers: v.optional(
    v.array(
      v.object({ kind: v.picklist(HANDOVER_KINDS), depth: count, at: text, interrupted: v.optional(v.boolean()) }),
    ),
  ),
  joins: v.optional(count),
  modeState: maybeJson,
  picked: v.boolean(),
  round: count,
  last: lastSeat,
  leafId: v.nullable(id),
  length: count,
  opening: v.optional(v.object({ id, depth: count })),
  hasDeleted: maybe.flag,
  deletedCount: v.optional(count),
  branchId: text,
  job: v.optional(job),
  stalled: v.optional(v.object(toDo)),
  waiting: v.array(waiting),
  run: v.optional(run),
  stats,
  whisperStats: v.optional(v.record(text, stats)),
  memory,
  origins: v.optional(
    v.array(
      v.object({
        requestId: text,
        personId: maybe.text,
        person: v.optional(v.object({ id: maybe.text, name: text, data: maybeJson })),
        context: maybeJson,
      }),
    ),
  ),
  notice: v.optional(
    v.object({ id, kind: v.picklist(['fault', 'trimmed']), failure: v.object({ error: text, problem }) }),
  ),
  backendState: v.record(text, json),
  modelLimits: v.optional(
    v.record(text, v.object({ tokens: maybe.number, pictures: v.optional(count), textOnly: maybe.flag, at: text })),
  ),
  changeIds: v.array(text),
  writes: v.array(v.object({ revision: count, from: v.optional(count), events: v.optional(v.array(event)) })),
} satisfies Fields<Head>);
