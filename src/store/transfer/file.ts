import * as v from 'valibot';
import {
  agentSchema,
  FORMAT,
  headSchema,
  MAX_AGENTS,
  MAX_NAME_LENGTH,
  MAX_WAITING,
  messageSchema,
  type Head,
  type Message,
} from '../../core/index.js';
import { describeError } from '../faults.js';
import { $chatModes } from '../modes.js';
import { checkImportSize, MAX_IMPORT_NESTING } from './limits.js';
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
  agents: v.pipe(v.array(agent), v.maxLength(MAX_AGENTS)),
  waiting: v.pipe(v.array(waiting), v.maxLength(MAX_WAITING)),
  messages: v.array(v.object({ ...v.omit(messageSchema, ['metaByPerson']).entries, createdAt: v.optional(time) })),
});

export type ConversationFile = v.InferOutput<typeof fileSchema>;

export function writeFile(head: Head, messages: readonly Message[]): string {
  const file = {
    type: TYPE,
    ...Object.fromEntries(PORTABLE.map((field) => [field, head[field]])),
    // An address may hold a key.
    agents: head.agents.map(({ endpoint, ...agent }) => agent),
    waiting: head.waiting.map(({ waitsFor, owner, ...message }) => message),
    messages: messages
      .map(({ metaByPerson, ...message }) => message)
      .toSorted((a, b) => a.depth - b.depth || (a.id < b.id ? -1 : 1)),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

function refuse(reason: string): never {
  throw new TypeError(`Nothing was imported. ${reason}`);
}

function parseJson(text: string): unknown {
  try {
    // A byte order mark counts as white space here, though not in JSON.
    return JSON.parse(text.trim());
  } catch (error) {
    return refuse(`The file is not JSON (${describeError(error)}). Choose a JSON export.`);
  }
}

function checkNesting(value: unknown, depth = 0): void {
  if (depth > MAX_IMPORT_NESTING) refuse(`The file is nested too deeply. The limit is ${MAX_IMPORT_NESTING} levels.`);
  if (value && typeof value === 'object') for (const inner of Object.values(value)) checkNesting(inner, depth + 1);
}

function describeIssue({ path, input, message }: v.BaseIssue<unknown>): string {
  const field = (path ?? []).map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('');
  const problem = input === undefined ? 'is missing' : `is wrong: ${message.replace(/^Invalid \w+( \w+)?: /, '')}`;
  return `${field.slice(1)} ${problem}`.slice(0, 300);
}

/** Checks all of an export, and throws an error that names the first wrong field. Unknown fields are left out. */
export function readFile(json: string): ConversationFile {
  if (typeof json !== 'string') refuse('Pass the text of a JSON export.');
  checkImportSize(json.length);
  const data = parseJson(json) as { type?: unknown; format?: unknown } | null;
  if (data?.type !== TYPE) refuse(`The file is not an exported conversation: its type is not "${TYPE}".`);
  if (typeof data.format === 'number' && data.format > FORMAT) {
    refuse(`The file has format ${data.format}, from a newer version. This one reads up to format ${FORMAT}.`);
  }
  checkNesting(data);

  const result = v.safeParse(fileSchema, data, { abortEarly: true });
  if (!result.success) refuse(`${describeIssue(result.issues[0])}.`);
  const file = result.output;
  const modes = $chatModes.get().map(({ name }) => name);
  if (!modes.includes(file.mode)) refuse(`mode is wrong: this page has only ${modes.join(', ')}.`);
  const broken = findBrokenReference(file);
  return broken ? refuse(`${broken}.`) : { ...file, format: FORMAT };
}
