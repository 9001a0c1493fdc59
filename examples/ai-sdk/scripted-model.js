import { simulateReadableStream } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';

const usage = { inputTokens: {}, outputTokens: {} };
const finish = (reason) => ({ type: 'finish', finishReason: { unified: reason }, usage });

const words = (type, text) => [
  { type: `${type}-start`, id: type },
  ...text.split(/(?<= )/).map((delta) => ({ type: `${type}-delta`, id: type, delta })),
  { type: `${type}-end`, id: type },
];

function answer({ role, content }) {
  if (role === 'tool') {
    const { value } = content[0].output;
    return [
      ...words('text', value?.city ? `It is ${value.celsius} °C in ${value.city}.` : 'Then I will not look.'),
      finish('stop'),
    ];
  }
  if (/weather/i.test(content[0].text)) {
    const call = {
      type: 'tool-call',
      toolCallId: crypto.randomUUID(),
      toolName: 'get_weather',
      input: '{"city":"Oslo"}',
    };
    return [call, finish('tool-calls')];
  }
  return [
    ...words('reasoning', 'A short answer will do.'),
    ...words('text', 'This came through **streamText**.'),
    finish('stop'),
  ];
}

/** Stands in for a model, so that the example runs without one. */
export const scriptedModel = new MockLanguageModelV3({
  doStream: async ({ prompt }) => ({
    stream: simulateReadableStream({ chunks: answer(prompt.at(-1)), chunkDelayInMs: 20 }),
  }),
});
