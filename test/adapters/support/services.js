// Stand-ins for the hosted services, which no test calls. Each rule names where the refusal is documented or reported.
import { sse } from './wire.js';

const THOUGHT = 'I should add.';
const SIGNATURE = 'signed';
const CALL = { id: 'call_1', type: 'function', function: { name: 'add', arguments: '{"a":1}' } };

const invalid = (message, param = null) => ({ error: { message, type: 'invalid_request_error', param } });
const extraForbidden = (...loc) => ({
  object: 'error',
  message: { detail: [{ type: 'extra_forbidden', loc: ['body', ...loc], msg: 'Extra inputs are not permitted' }] },
});
const repliesIn = ({ messages }) => messages.filter(({ role }) => role === 'assistant');
const callersIn = (body) => repliesIn(body).filter(({ tool_calls }) => tool_calls);

function nodesOf(schema) {
  if (!schema) return [];
  const { properties = {}, $defs = {}, anyOf = [], items } = schema;
  return [schema, ...[...Object.values(properties), ...Object.values($defs), ...anyOf, items].flatMap(nodesOf)];
}

const isOpen = (node) => node.type === 'object' && node.additionalProperties !== false;
const hasOptional = ({ properties = {}, required = [] }) =>
  Object.keys(properties).some((name) => !required.includes(name));
const uses = (keywords) => (node) => keywords.some((keyword) => keyword in node);

const openAISchemaRule = (formatOf, param) => ({
  source: 'https://developers.openai.com/api/docs/guides/structured-outputs',
  refuses(body) {
    const { schema, strict } = formatOf(body) ?? {};
    const faults = [isOpen, hasOptional, uses(['uniqueItems', 'oneOf', 'allOf', 'not'])];
    return schema && (schema.type !== 'object' || (strict && faults.some((has) => nodesOf(schema).some(has))));
  },
  error: invalid("Invalid schema for response_format 'reply'.", param),
});

const DEFAULT_TEMPERATURE_ONLY = {
  source: 'https://github.com/microsoft/vscode/issues/274315',
  refuses: ({ temperature = 1 }) => temperature !== 1,
  error: invalid("Unsupported value: 'temperature' does not support 0.2 with this model.", 'temperature'),
};

const NO_JSON_WITH_TOOLS = {
  source: 'https://github.com/vercel/ai/pull/16540',
  refuses: ({ tools, response_format: format }) => tools && format,
  error: invalid('json mode cannot be combined with tool/function calling'),
};

/** A service that speaks chat completions. It thinks in the `deltas` given, and calls a tool if it has one to call. */
function chatService(rules, { deltas = [], call = CALL } = {}) {
  const chunk = (delta, finish_reason) => ({ choices: [{ delta, finish_reason }] });
  function answer({ tools, messages }, text) {
    const last =
      tools && messages.at(-1).role !== 'tool'
        ? chunk({ tool_calls: [call] }, 'tool_calls')
        : chunk({ content: text }, 'stop');
    return `${sse(...deltas.map((delta) => chunk(delta)), last)}data: [DONE]\n\n`;
  }
  return { protocol: 'openai', rules, answer };
}

const detail = (fields) => ({ reasoning_details: [{ type: 'reasoning.text', index: 0, ...fields }] });

export const SERVICES = {
  'OpenAI and Azure, chat completions': chatService([
    {
      source: 'https://github.com/BerriAI/litellm/pull/34569',
      refuses: ({ tools, reasoning_effort: effort }) => tools && effort !== 'none',
      error: invalid(
        "Function tools with reasoning_effort are not supported. Set reasoning_effort to 'none'.",
        'reasoning_effort',
      ),
    },
    {
      source: 'https://github.com/OpenHands/software-agent-sdk/issues/1083',
      refuses: (body) => 'max_tokens' in body,
      error: invalid("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", 'max_tokens'),
    },
    DEFAULT_TEMPERATURE_ONLY,
    openAISchemaRule((body) => body.response_format?.json_schema, 'response_format'),
  ]),

  'OpenAI, Responses': {
    protocol: 'openai-responses',
    rules: [
      {
        source: 'https://github.com/vercel/ai/issues/7543',
        refuses: ({ input, store }) =>
          !store && input.some((item) => item.type === 'reasoning' && !item.encrypted_content),
        status: 404,
        error: invalid("Item with id 'rs_1' not found. Items are not persisted when `store` is set to false.", 'input'),
      },
      {
        source: 'https://github.com/OpenHands/software-agent-sdk/pull/2178',
        refuses: ({ input }) =>
          input.some(({ type }, at) => (type === 'reasoning') !== (input[at + 1]?.type === 'function_call')),
        error: invalid("Item 'rs_1' of type 'reasoning' was provided without its required following item.", 'input'),
      },
      DEFAULT_TEMPERATURE_ONLY,
      openAISchemaRule((body) => body.text?.format, 'text.format.schema'),
    ],
    answer({ tools, input, include = [] }, text) {
      const sealed = include.includes('reasoning.encrypted_content') ? SIGNATURE : null;
      const output = [
        {
          type: 'reasoning',
          id: 'rs_1',
          summary: [{ type: 'summary_text', text: THOUGHT }],
          encrypted_content: sealed,
        },
        tools && input.at(-1).type !== 'function_call_output'
          ? { type: 'function_call', id: 'fc_1', call_id: CALL.id, ...CALL.function }
          : { type: 'message', id: 'msg_1', role: 'assistant', content: [{ type: 'output_text', text }] },
      ];
      const items = output.map((item) => ({ type: 'response.output_item.done', item }));
      return sse(...items, { type: 'response.completed', response: { output } });
    },
  },

  Anthropic: {
    protocol: 'anthropic',
    rules: [
      {
        source: 'https://platform.claude.com/docs/en/api/versioning',
        refuses: (body, headers) => !headers['anthropic-version'] || uses(['temperature', 'top_p', 'top_k'])(body),
        error: invalid('This version takes no sampling parameters.'),
      },
      {
        source: 'https://github.com/anthropics/claude-code/issues/60394',
        refuses: (body) => /\\ud[89a-f]/.test(JSON.stringify(body)),
        error: invalid('The request body is not valid JSON: no low surrogate in string'),
      },
      {
        source: 'https://github.com/anthropics/anthropic-sdk-typescript/tree/main/src',
        refuses: (body) =>
          repliesIn(body).some(
            ({ content: [first] }) => first.type && (first.thinking !== THOUGHT || first.signature !== SIGNATURE),
          ),
        error: invalid('Invalid `signature` in `thinking` block'),
      },
      {
        source: 'https://platform.claude.com/docs/en/build-with-claude/structured-outputs/schema-rules',
        refuses: ({ output_config: config }) =>
          nodesOf(config?.format.schema).some(
            (node) =>
              isOpen(node) || node.minItems > 1 || uses(['oneOf', 'not', 'minimum', 'maxItems', 'uniqueItems'])(node),
          ),
        error: invalid('output_config.format.schema: this feature is not supported'),
      },
    ],
    answer({ tools, messages }, text) {
      const calls = tools && !messages.at(-1).content[0].tool_use_id;
      const content = [
        { type: 'thinking', thinking: THOUGHT, signature: SIGNATURE },
        calls ? { type: 'tool_use', id: CALL.id, name: 'add', input: { a: 1 } } : { type: 'text', text },
      ];
      const blocks = content.flatMap((content_block, index) => [
        { type: 'content_block_start', index, content_block },
        { type: 'content_block_stop', index },
      ]);
      return sse(...blocks, { type: 'message_stop' });
    },
  },

  Groq: chatService(
    [
      {
        source: 'https://github.com/tashfeenahmed/freellmapi/issues/1070',
        refuses: (body) => repliesIn(body).some(uses(['reasoning_content'])),
        error: invalid("'messages.2' : property 'reasoning_content' is unsupported"),
      },
      {
        source: 'https://github.com/karthink/gptel/issues/774',
        refuses: (body) => repliesIn(body).some(uses(['reasoning'])),
        error: invalid("'messages.2' : property 'reasoning' is unsupported"),
      },
      NO_JSON_WITH_TOOLS,
    ],
    { deltas: [{ reasoning: THOUGHT }] },
  ),

  Mistral: chatService(
    [
      {
        source: 'https://github.com/charmbracelet/crush/issues/1590',
        refuses: (body) => repliesIn(body).some(uses(['reasoning_content', 'reasoning'])),
        status: 422,
        error: extraForbidden('messages', 2, 'assistant', 'reasoning_content'),
      },
      ...['stream_options', 'max_completion_tokens'].map((field) => ({
        source: 'https://github.com/editor-code-assistant/eca/issues/231, for any field that it does not know',
        refuses: uses([field]),
        status: 422,
        error: extraForbidden(field),
      })),
    ],
    { deltas: [{ content: [{ type: 'thinking', thinking: [{ type: 'text', text: THOUGHT }] }] }] },
  ),

  DeepSeek: chatService(
    [
      {
        source: 'https://api-docs.deepseek.com/guides/thinking_mode',
        refuses: (body) => body.tools && !repliesIn(body).every(uses(['reasoning_content'])),
        error: invalid('The `reasoning_content` in the thinking mode must be passed back to the API.'),
      },
      {
        source: 'https://api-docs.deepseek.com/guides/json_mode',
        refuses: (body) => body.response_format?.type === 'json_schema',
        error: invalid('This response_format type is unavailable now'),
      },
    ],
    { deltas: [{ reasoning_content: THOUGHT }] },
  ),

  OpenRouter: chatService(
    [
      {
        source: 'https://github.com/agno-agi/agno/issues/8794',
        refuses: (body) =>
          callersIn(body).some(
            ({ reasoning_details: [first] = [] }) => first?.text !== THOUGHT || first.signature !== SIGNATURE,
          ),
        error: {
          error: { message: 'Provider returned error', metadata: { raw: 'Invalid `signature` in `thinking` block' } },
        },
      },
    ],
    {
      deltas: [
        detail({ text: THOUGHT.slice(0, 4) }),
        detail({ text: THOUGHT.slice(4) }),
        detail({ signature: SIGNATURE }),
      ],
    },
  ),

  Gemini: chatService(
    [
      {
        source: 'https://ai.google.dev/gemini-api/docs/openai',
        refuses: (body) =>
          callersIn(body).some(({ tool_calls: [call] }) => !call.extra_content?.google.thought_signature),
        error: [invalid('Function call is missing a thought_signature.')],
      },
      NO_JSON_WITH_TOOLS,
    ],
    { call: { ...CALL, extra_content: { google: { thought_signature: SIGNATURE } } } },
  ),

  xAI: chatService([
    {
      source: 'https://github.com/cline/cline/issues/3120',
      refuses: (body) => JSON.stringify(body.messages).length > 20_000,
      error: { error: "This model's maximum prompt length is 5000 but the request contains 5100 tokens." },
    },
  ]),
};
