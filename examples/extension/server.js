// The backend that the extension speaks to. Run `npm run build`, then `node examples/extension/server.js`.
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { serveExample } from '../serve-example.js';

await serveExample(import.meta.url, {
  async '/reply'(request, response) {
    const { name, history } = await json(request);
    const hasRead = JSON.stringify(history).includes('Confidence: 90%');
    const events = [
      { percent: 40 },
      { text: `${name} here. ${hasRead ? 'I have read the gauge, and suggest:' : 'I suggest:'}\n\n` },
      { text: '```palette\nteal\ngold\ntomato\n```' },
      { percent: 90 },
      { done: true },
    ];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of events) await setTimeout(50, response.write(`data: ${JSON.stringify(event)}\n\n`));
    response.end();
  },
});
