// A model server that speaks OpenAI's chat completions. A message that ends in "100 50" gets 100 tokens, one every 50 ms.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { tokens } from './tokens.js';

const chunk = (delta, more) =>
  `data: ${JSON.stringify({ id: 'c', model: 'mock', choices: [{ index: 0, delta, ...more }] })}\n\n`;

const server = createServer(async (request, response) => {
  const { messages } = await json(request);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for await (const content of tokens(messages.at(-1).content)) response.write(chunk({ content }));
  response.end(`${chunk({}, { finish_reason: 'stop' })}data: [DONE]\n\n`);
}).listen(0, '127.0.0.1');
await once(server, 'listening');

process.on('disconnect', () => process.exit());
process.send(`http://127.0.0.1:${server.address().port}/v1`);
