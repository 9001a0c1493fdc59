import { convertToModelMessages, simulateReadableStream, stepCountIs, streamText, tool } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { expect, it, vi } from 'vitest';
import { z } from 'zod';
import { aiSdkAdapter } from '../../src/entries/adapters.js';
import { waitingCall } from './support/approvals.js';
import { repliesOf, storeWith } from './support/store.js';
import { replay, serve, sse } from './support/wire.js';

const providerMetadata = { provider: { signature: 'signed' } };
const say = (delta) => [
  { type: 'text-start', id: 't' },
  { type: 'text-delta', id: 't', delta },
  { type: 'text-end', id: 't', providerMetadata },
];
const call = (toolName) => ({ type: 'tool-call', toolCallId: toolName, toolName, input: '{"amount":"5"}' });
const finish = { type: 'finish', finishReason: { unified: 'stop' }, usage: { inputTokens: {}, outputTokens: {} } };

it('a real route runs a signed approval of a tool that transforms its input, and its model gets each step back', async () => {
  const steps = [[...say('Looking.'), call('look')], [...say('Paying.'), call('pay')], say('Paid.')];
  const model = new MockLanguageModelV3({
    doStream: async () => ({ stream: simulateReadableStream({ chunks: [...steps.shift(), finish] }) }),
  });
  const inputSchema = z.object({ amount: z.string().transform(Number) });
  const pay = vi.fn(() => 'ok');
  const tools = {
    look: tool({ inputSchema, execute: () => 'found' }),
    pay: tool({ inputSchema, needsApproval: true, execute: pay }),
  };
  const { origin } = await serve(async ({ body }, response) => {
    const messages = await convertToModelMessages(body.messages);
    const options = {
      model,
      tools,
      messages,
      stopWhen: stepCountIs(5),
      experimental_toolApprovalSecret: 'a secret of the route',
    };
    streamText(options).pipeUIMessageStreamToResponse(response);
  });

  const store = storeWith(aiSdkAdapter({ endpoint: origin }));
  const sent = store.send('Pay');
  const asked = await waitingCall(store);
  expect(asked.echo.approval.signature).toBeTruthy();
  store.answerApproval(repliesOf(store)[0].id, asked.id, true);
  await sent;

  expect(repliesOf(store)).toMatchObject([{ status: 'complete', text: expect.stringMatching(/Paid\.$/) }]);
  expect(pay.mock.calls.map(([input]) => input)).toEqual([{ amount: 5 }]);
  const { prompt } = model.doStreamCalls.at(-1);
  expect(prompt.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'assistant', 'tool']);
  expect(prompt[3].content[0]).toMatchObject({ text: 'Paying.', providerOptions: providerMetadata });
});

it('a data part is kept in its latest form, and a transient one is not', async () => {
  const chart = (total) => ({ type: 'data-chart', id: 'a', data: { total } });
  const stream = sse(chart(1), { type: 'data-status', data: 'Busy', transient: true }, chart(2), { type: 'finish' });
  const store = storeWith(aiSdkAdapter({ endpoint: 'http://localhost', fetch: replay(stream) }));
  await store.send('Chart');
  expect(repliesOf(store)[0].parts).toEqual([{ type: 'data', name: 'chart', id: 'a', data: { total: 2 } }]);
});
