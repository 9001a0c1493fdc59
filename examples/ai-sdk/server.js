// An ordinary `useChat` route. Run `npm run build`, then `node examples/ai-sdk/server.js`.
// For a real model: MODEL_URL=http://localhost:11434/v1 MODEL=llama3.2 node examples/ai-sdk/server.js
import { json } from 'node:stream/consumers';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { convertToModelMessages, jsonSchema, stepCountIs, streamText, tool } from 'ai';
import { serveExample } from '../serve-example.js';
import { scriptedModel } from './scripted-model.js';

const { MODEL_URL: baseURL, MODEL } = process.env;
const model = baseURL ? createOpenAICompatible({ name: 'local', baseURL, includeUsage: true })(MODEL) : scriptedModel;

const tools = {
  get_weather: tool({
    description: 'Gives the weather in a city.',
    inputSchema: jsonSchema({ type: 'object', properties: { city: { type: 'string' }, unit: { type: 'string' } } }),
    needsApproval: true,
    execute: ({ city }) => ({ city, celsius: 21 }),
  }),
};

await serveExample(import.meta.url, {
  async '/api/chat'(request, response) {
    const { messages } = await json(request);
    const stop = new AbortController();
    response.on('close', () => stop.abort());
    const result = streamText({
      model,
      tools,
      messages: await convertToModelMessages(messages),
      stopWhen: stepCountIs(3),
      abortSignal: stop.signal,
    });
    result.pipeUIMessageStreamToResponse(response, {
      // Optional: the protocol itself carries no token counts.
      messageMetadata: ({ part }) => (part.type === 'finish' ? { usage: part.totalUsage } : undefined),
    });
  },
});
