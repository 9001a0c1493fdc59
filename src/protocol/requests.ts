/** The changes that a client may send. Those of the runner, such as `start` and `finish`, are not among them. */
import * as v from 'valibot';
import {
  DECISION_RULES,
  isNestedWithin,
  isObject,
  mapAgentFields,
  MAX_AGENTS,
  MAX_CONTEXT_LENGTH,
  MAX_FILES,
  MAX_NAME_LENGTH,
  type AgentField,
  type AgentProfile,
  type Json,
} from '../core/index.js';
import { fitting, flag, shortText } from './validation.js';

const MAX_NESTING = 100;

/** With no dash, or a whole UUID, so that it can never equal an id that the rules derive from another by adding "-1". */
const changeId = v.pipe(
  v.string('text'),
  v.regex(/^(\w{1,64}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})$/i, 'a UUID, or up to 64 letters and digits'),
);
const id = shortText(500);
const ids = v.pipe(v.array(id), v.maxLength(MAX_AGENTS, `at most ${MAX_AGENTS} ids`));
const text = v.string('text');
const matching = (pattern: RegExp, wanted: string): v.GenericSchema<string> => v.pipe(text, v.regex(pattern, wanted));

// Nothing here may make another person's browser, or the model's server, fetch an address.
const dataUrl = v.optional(matching(/^data:/, 'a data: URL'));
const storedValue = v.object({
  id,
  // The server measures it.
  bytes: v.optional(v.number('a number'), 0),
  mediaType: v.optional(matching(/^[^,]{0,200}$/, 'a media type')),
});
const file = v.object({
  type: v.literal('file'),
  name: shortText(500),
  mediaType: shortText(200),
  url: dataUrl,
  preview: dataUrl,
  encoding: v.optional(shortText(100)),
  content: v.optional(text),
  stored: v.optional(v.object({ ...storedValue.entries, preview: v.optional(storedValue) })),
});

function fieldSchema(field: AgentField): v.GenericSchema {
  const { type, authorOnly, maxLength = 500, pattern } = field;
  if (authorOnly) return v.never('left out: only the config of the server sets it');
  if (pattern) return matching(pattern.matches, pattern.wanted);
  return type === 'text' ? shortText(maxLength) : fitting(field);
}

const profileSchema = v.object(
  mapAgentFields((field) => v.nullish(fieldSchema(field))) as {
    [Name in keyof AgentProfile]-?: v.NullishSchema<v.GenericSchema<NonNullable<AgentProfile[Name]>>, undefined>;
  },
);

const isShallow = (value: unknown): boolean => isNestedWithin(MAX_NESTING, value);

const values = v.pipe(
  v.custom<Record<string, Json>>(isObject, 'an object'),
  v.check((it) => isShallow(it), `nested at most ${MAX_NESTING} levels deep`),
);

/** The agents for whom a private request is. */
const to = v.optional(ids);

const newAgent = v.object({
  ...profileSchema.entries,
  id: v.pipe(shortText(2 * MAX_NAME_LENGTH), v.nonEmpty('an id')),
  name: text,
  enabled: v.optional(flag),
  muted: v.optional(flag),
  displayOrder: v.optional(v.pipe(v.number('a number'), v.finite('a number'))),
});

const caps = v.object({
  ...v.entriesFromList(['turns', 'rounds', 'maxTokens', 'maxCost'], v.optional(v.number('a number'))),
  stopPhrase: v.optional(shortText(1000)),
});

const json = v.custom<Json>(
  (it) => it !== undefined && isShallow(it),
  `JSON, nested at most ${MAX_NESTING} levels deep`,
);

const context = v.pipe(
  json,
  v.check(
    (it) => !isShallow(it) || JSON.stringify(it).length <= MAX_CONTEXT_LENGTH,
    `at most ${MAX_CONTEXT_LENGTH} characters of JSON`,
  ),
);

const stamp = { id: changeId, context: v.optional(context) };

function change<const Type extends string, Entries extends v.ObjectEntries>(
  type: Type,
  entries: Entries,
): v.ObjectSchema<{ type: v.LiteralSchema<Type, undefined> } & typeof stamp & Entries, undefined> {
  return v.object({ type: v.literal(type), ...stamp, ...entries });
}

const changeSchema = v.variant(
  'type',
  [
    change('send', {
      post: v.object({
        text,
        to,
        files: v.optional(v.pipe(v.array(file), v.maxLength(MAX_FILES, `at most ${MAX_FILES} files`))),
      }),
    }),
    change('decide', {
      question: text,
      options: v.optional(v.array(text)),
      rule: v.optional(v.picklist(DECISION_RULES)),
      to,
    }),
    change('send-waiting', { waitingId: id }),
    change('cancel-waiting', { waitingId: id }),
    change('next-turn', { summarizerId: v.optional(id), to }),
    change('retry', { messageIds: ids, to }),
    change('skip', { agentId: v.optional(id), messageId: v.optional(id) }),
    change('stop', { jobId: v.optional(id) }),
    change('approve', { turnId: id, toolCallId: id, approved: flag }),
    change('answer-form', { turnId: id, formId: id, answer: json }),
    change('rename', { title: text }),
    change('clear', {}),
    change('call-person', {}),
    change('take-over', {}),
    change('hand-back', {}),
    change('add-agent', { agent: newAgent }),
    change('update-agent', { agentId: id, profile: profileSchema }),
    change('remove-agent', { agentId: id }),
    change('enable', { agentId: id, enabled: flag }),
    change('mute', { agentId: id, muted: flag }),
    change('move', { agentId: id, index: v.number('a number') }),
    change('set-mode', { mode: id }),
    change('set-mode-settings', { mode: id, settings: values }),
    change('intent', { intent: v.object({ toEnable: ids, toDisable: ids }) }),
    change('start-run', { caps, to }),
    change('pause-run', { paused: flag }),
    change('edit', {
      messageId: id,
      text,
      removeFiles: v.optional(v.pipe(v.array(v.number('a number')), v.maxLength(MAX_FILES))),
      to,
    }),
    change('regenerate', { messageId: id, agentId: v.optional(id), to }),
    change('show-version', { messageId: id, versionId: id }),
    change('delete', { messageId: id }),
    change('exclude', { messageId: id, excluded: flag }),
    change('restore-aside', { messageId: id }),
    change('annotate', { messageId: id, meta: values }),
    // Checked like any imported file.
    change('replace', { head: v.looseObject({}), messages: v.array(v.looseObject({})) }),
  ],
  'a change that a person can make',
);

export type ClientChange = v.InferOutput<typeof changeSchema>;

export const changesBody = v.object({ changes: v.array(changeSchema), personId: v.optional(id) });
export const commandBody = v.object({ command: v.picklist(['pause', 'resume', 'end'], 'pause, resume or end') });
export const removeBody = v.object({ undoable: v.optional(flag) });
