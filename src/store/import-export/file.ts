import * as v from 'valibot';
import {
  authorsFieldsOf,
  agentSchema,
  failureOf,
  FORMAT,
  headSchema,
  isNestedWithin,
  MAX_AGENTS,
  MAX_NAME_LENGTH,
  MAX_WAITING,
  messageSchema,
  type Head,
  type Message,
} from '../../core/index.js';
import { $chatModes } from '../modes.js';
import { checkImportSize, MAX_IMPORT_NESTING, MAX_QUOTED_LENGTH } from './limits.js';
import { problems } from './problems.js';
import { findBrokenReference } from './references.js';

const TYPE = 'agent-roundtable';

/** The rest of a head belongs to one storage, one page or one backend. */
const PORTABLE = [
  ...([
    'format',
    'title',
    'renamed',
    'mode',
    'modeSettings',
    'modeState',
    'picked',
    'round',
    'last',
    'leafId',
    'length',
  ] as const),
  ...(['opening', 'stalled', 'run', 'stats'] as const),
] as const;

const time = v.pipe(
  v.string(),
  v.check(
    (text) => !Number.isNaN(Date.parse(text)),
    ({ received }) => `Expected a date but received ${received}`,
  ),
);
const agentName = v.pipe(v.string(), v.regex(/\S/, 'An agent needs a name'), v.maxLength(MAX_NAME_LENGTH));
const agent = v.object({ ...v.omit(agentSchema, ['endpoint']).entries, name: agentName });
const waiting = v.omit(headSchema.entries.waiting.item, ['waitsFor', 'owner']);

const fileSchema = v.object({
  ...v.pick(headSchema, PORTABLE).entries,
  // A public export has none.
  stats: v.optional(headSchema.entries.stats),
  agents: v.pipe(v.array(agent), v.maxLength(MAX_AGENTS)),
  waiting: v.pipe(v.array(waiting), v.maxLength(MAX_WAITING)),
  messages: v.array(v.object({ ...v.omit(messageSchema, ['metaByPerson']).entries, createdAt: v.optional(time) })),
});

export type ConversationFile = v.InferOutput<typeof fileSchema>;

export function writeFile(head: Omit<Head, 'stats'> & Partial<Head>, messages: readonly Message[]): string {
  const file = {
    type: TYPE,
    ...Object.fromEntries(PORTABLE.map((field) => [field, head[field]])),
    format: FORMAT,
    // An address or a body may hold a key.
    agents: head.agents.map((agent) => ({ ...agent, ...authorsFieldsOf(), backend: agent.backend })),
    waiting: head.waiting.map(({ waitsFor, owner, ...message }) => message),
    messages: messages
      .map(({ metaByPerson, ...message }) => message)
      .toSorted((a, b) => a.depth - b.depth || (a.id < b.id ? -1 : 1)),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

function parseJson(text: string): unknown {
  try {
    // A byte order mark counts as white space here, though not in JSON.
    return JSON.parse(text.trim());
  } catch (error) {
    throw problems.error('import-not-json', { detail: failureOf(error).error }, { cause: error });
  }
}

function errorFor({ path, input, message }: v.BaseIssue<unknown>): Error {
  const steps = (path ?? []).map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${key}`));
  const field = steps.join('').slice(1, MAX_QUOTED_LENGTH);
  if (input === undefined) return problems.error('import-field-missing', { field });
  const detail = message.replace(/^Invalid \w+( \w+)?: /, '').slice(0, MAX_QUOTED_LENGTH);
  return problems.error('import-field-wrong', { field, detail });
}

/** Checks all of an export, and throws an error that names the first wrong field. Unknown fields are left out. */
export function readFile(json: string): ConversationFile {
  if (typeof json !== 'string') throw new TypeError('Nothing was imported. Pass the text of a JSON export.');
  checkImportSize(json.length);
  const data = parseJson(json) as { type?: unknown; format?: unknown } | null;
  if (data?.type !== TYPE) throw problems.error('import-not-an-export', { type: TYPE });
  if (typeof data.format === 'number' && data.format > FORMAT) {
    throw problems.error('import-newer-format', { format: data.format, known: FORMAT });
  }
  if (!isNestedWithin(MAX_IMPORT_NESTING, data))
    throw problems.error('import-too-nested', { count: MAX_IMPORT_NESTING });

  const result = v.safeParse(fileSchema, data, { abortEarly: true });
  if (!result.success) throw errorFor(result.issues[0]);
  const file = result.output;
  const modes = $chatModes.get().map(({ name }) => name);
  if (!modes.includes(file.mode)) throw problems.error('import-unknown-mode', { modes: modes.join(', ') });
  const broken = findBrokenReference(file);
  if (broken) throw problems.error('import-field-wrong', broken);
  return { ...file, format: FORMAT };
}
