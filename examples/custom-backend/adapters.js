/** Posts the turn and takes `{ text }` back. */
export const jsonAdapter = {
  async *respond({ agent, instructions, messages }, { signal }) {
    const headers = { 'content-type': 'application/json' };
    const body = JSON.stringify({ name: agent.name, instructions, messages });
    const response = await fetch('/reply', { method: 'POST', headers, body, signal });
    if (!response.ok) throw new Error(`The server answered ${response.status}. Try again.`);
    yield { type: 'text', text: (await response.json()).text };
  },
};

/** Opens a socket for each turn. The server sends `{ text }` any number of times, then `{ done: true }`. */
export const socketAdapter = {
  async *respond({ agent, instructions, messages }, { signal }) {
    const socket = new WebSocket(`${location.origin.replace('http', 'ws')}/socket`);
    const inbox = new ReadableStream({
      start(queue) {
        socket.onopen = () => socket.send(JSON.stringify({ name: agent.name, instructions, messages }));
        socket.onmessage = ({ data }) => queue.enqueue(JSON.parse(data));
        socket.onclose = () => queue.close();
      },
    }).getReader();
    signal.addEventListener('abort', () => socket.close());
    for (let next = await inbox.read(); !next.done; next = await inbox.read()) {
      if (next.value.done) return socket.close();
      yield { type: 'text', text: next.value.text };
    }
    throw new Error('The connection closed before the reply was complete. Try again.');
  },
};
