// The plainest chat route of the AI SDK, in a process of its own. It stores nothing.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { convertToModelMessages, streamText } from 'ai';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { reportUsage } from './usage.js';

const model = createOpenAICompatible({ name: 'mock', baseURL: JSON.parse(process.argv[2]).endpoint })('mock');

const server = createServer(async (request, response) => {
  const { messages } = await json(request);
  streamText({ model, messages: await convertToModelMessages(messages) }).pipeUIMessageStreamToResponse(response);
}).listen(0, '127.0.0.1');
await once(server, 'listening');

reportUsage();
process.on('disconnect', () => process.exit());
process.send(`http://127.0.0.1:${server.address().port}/`);
