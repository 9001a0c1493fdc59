import {
  DECISION_RULES,
  checkDocuments,
  fitsField,
  isNumeric,
  mapFields,
  PROMPT_LAYOUTS,
  typed,
  wantedFor,
  type Agent,
  type Field,
  type Instructions,
  type Json,
  type KnowledgeDocument,
  type Prices,
  type RequestFields,
  type SettingsByMode,
  type Tool,
  type ValuesOf,
} from '../core/index.js';
import type { McpServers } from './mcp-servers.js';

export interface Setting extends Field {
  /** It is the page's to say even where the conversation lives on a server, whose config says the rest. */
  withServer?: boolean;
}

/**
 * Each of these is an option of the store, a property of `<agent-roundtable>`, an attribute under its name in kebab
 * case, and a field of the server's config.
 */
export const SETTINGS = {
  /** Shared by all agents. */
  instructions: { ...typed<Instructions>('text'), mayBeFunction: true },
  /** What the page shows, for the agents and their tools. It is read whenever the person asks for a turn. */
  context: { ...typed<Json | (() => Json | undefined)>('any'), withServer: true },
  /** With `'round'`, every unmuted agent answers each message. */
  replies: { type: 'text', choices: ['one', 'round'] },
  /** By the name of the mode. As with `agents`, only what differs from the last ones given takes effect. */
  modeSettings: typed<SettingsByMode>('object'),
  /** What `decide` mode chooses between. Without them, the agents rank each other's answers. */
  options: { type: 'words' },
  /** With `'unanimous'`, any dissent means no decision. */
  rule: { type: 'text', choices: DECISION_RULES },
  /** Dollars per million tokens, by exact model id. */
  prices: typed<Prices>('object'),
  /** What the page or the server offers to the agents. */
  tools: { ...typed<readonly Tool[]>('list'), withServer: true },
  /** Their tools join `tools`. */
  mcpServers: typed<McpServers>('object'),
  /** What all agents know. Each turn is given the passages that match what was said. */
  documents: typed<readonly KnowledgeDocument[]>('list'),
  /** The most of those passages that a turn is given, in estimated tokens. 1,500 by default. */
  documentTokens: { type: 'count' },
  /** How many of the latest messages an agent is sent. 500 by default. */
  historyMessages: { type: 'count' },
  /** With `'summary'`, a running summary takes the place of the messages that no longer fit an agent's history. */
  memory: { type: 'text', choices: ['none', 'summary'] },
  /** With `'shared'`, all agents' prompts have the same start, so that one local model reads it once. */
  promptLayout: { type: 'text', choices: PROMPT_LAYOUTS },
  /** Set to `false` to keep lines in which an agent speaks for someone else. */
  trimImpersonation: { type: 'flag' },
  /** More fields for each request. An agent's `body` goes on top. */
  body: typed<RequestFields>('object'),
} as const satisfies Record<string, Setting>;

export type DeclaredSettings = Partial<ValuesOf<typeof SETTINGS>>;

export function mapSettings<Value>(
  valueOf: (setting: Setting, name: keyof DeclaredSettings) => Value,
): Record<keyof DeclaredSettings, Value> {
  return mapFields<keyof DeclaredSettings, Setting, Value>(SETTINGS, valueOf);
}

/** `options` and `rule` are short for settings of the modes that decide. */
export function modeSettingsOf({ modeSettings, options, rule }: DeclaredSettings): SettingsByMode {
  const ofRule = rule && { rule };
  return {
    ...modeSettings,
    ...((options || rule) && { decide: { ...modeSettings?.decide, ...(options && { options }), ...ofRule } }),
    ...(rule && { debate: { ...modeSettings?.debate, rule } }),
  };
}

export function checkSettings(given: DeclaredSettings): void {
  checkDocuments(given.documents ?? []);
  mapSettings((setting, name) => {
    const value = given[name];
    // Whoever uses a number brings it into range, and Infinity is no limit.
    if (value === undefined || value === null || isNumeric(setting) || fitsField(setting, value)) return;
    throw new RangeError(
      setting.choices
        ? `Unknown ${name} "${String(value)}". Use ${wantedFor(setting)}.`
        : `"${name}" must be ${wantedFor(setting)}.`,
    );
  });
}

/** The fields that the author adds to this agent's requests. */
export function bodyFor({ body }: DeclaredSettings, agent: Pick<Agent, 'body'>): RequestFields | undefined {
  return (body || agent.body) && { ...body, ...agent.body };
}
