// A backend with a protocol of its own. Run `npm run build`, then `node examples/custom-backend/server.js`.
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { WebSocketServer } from 'ws';
import { serveExample } from '../serve-example.js';

const answer = ({ name, messages }, way) => `${name} here, by **${way}**. Messages read: ${messages.length}.`;

const server = await serveExample(import.meta.url, {
  async '/reply'(request, response) {
    const text = answer(await json(request), 'JSON');
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ text }));
  },
});

new WebSocketServer({ server, path: '/socket' }).on('connection', (socket) => {
  socket.on('error', console.error).once('message', async (data) => {
    try {
      for (const text of answer(JSON.parse(data), 'WebSocket').split(/(?<= )/)) {
        socket.send(JSON.stringify({ text }));
        await setTimeout(20);
      }
      socket.send(JSON.stringify({ done: true }));
    } catch {
      socket.close(1003, 'Expected a turn as JSON.');
    }
  });
});
