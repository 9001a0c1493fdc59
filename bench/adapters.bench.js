import { createParser } from 'eventsource-parser';

const TOKENS = 5_000;
const RUNS = 15;
const WORDS = ['The ', 'plan ', 'is ', '**sound**, ', 'Größe ', '雪 ', 'a < b ', 'and ', 'cheap.\n\n'];

const data = (event) => `data: ${JSON.stringify(event)}\n\n`;
const named = (event) => `event: ${event.type}\n${data(event)}`;
const chunk = (choice) =>
  data({
    id: 'chatcmpl-1',
    object: 'chat.completion.chunk',
    created: 1,
    model: 'm',
    choices: [{ index: 0, ...choice }],
  });
const debate = (type, fields) =>
  data({ event_type: type, debate_id: 'd', round_number: 1, turn_index: 0, data: fields });

/** For each adapter: the event that carries a token, and the one that ends the reply. */
const PROTOCOLS = {
  openAIAdapter: [(content) => chunk({ delta: { content } }), chunk({ delta: {}, finish_reason: 'stop' })],
  openAIResponsesAdapter: [
    (delta) => named({ type: 'response.output_text.delta', item_id: 'm', delta }),
    named({ type: 'response.completed', response: {} }),
  ],
  anthropicAdapter: [
    (text) => named({ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } }),
    named({ type: 'message_stop' }),
  ],
  aiSdkAdapter: [(delta) => data({ type: 'text-delta', id: 't', delta }), data({ type: 'finish' })],
  agUiAdapter: [
    (delta) => data({ type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta }),
    data({ type: 'RUN_FINISHED' }),
  ],
  quorumAdapter: [(text) => debate('chunk', { text, participant_name: 'Ada' }), debate('participant_complete', {})],
};

const agent = { id: 'ada', name: 'Ada' };
const state = { id: 'd', seats: ['ada'], turns: 2, taken: 0, cost: 0 };
const turn = { id: 't', threadId: 't', agent, agents: [agent], messages: [], tools: [], steps: [], state };

/** A stream arrives in full packets when the reader is behind, and an event at a time when it keeps up. */
function streamOf([token, end], tokens, readSize) {
  const words = Array.from({ length: tokens }, (_, index) => WORDS[index % WORDS.length]);
  const events = [...words.map(token), end];
  const bytes = Buffer.from(events.join(''));
  const reads = readSize
    ? Array.from({ length: Math.ceil(bytes.length / readSize) }, (_, at) =>
        bytes.subarray(at * readSize, (at + 1) * readSize),
      )
    : events.map((event) => Buffer.from(event));
  const respond = () => {
    let at = 0;
    return new Response(
      new ReadableStream({ pull: (queue) => (at < reads.length ? queue.enqueue(reads[at++]) : queue.close()) }),
    );
  };
  return { respond, length: words.join('').length };
}

async function parseOnly({ respond }) {
  const parser = createParser({ onEvent: (event) => JSON.parse(event.data) });
  const decoder = new TextDecoder();
  const reader = respond().body.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    parser.feed(decoder.decode(read.value, { stream: true }));
  }
}

async function adapt(create, { respond, length }) {
  const adapter = create({ endpoint: 'http://localhost', fetch: async () => respond() });
  let received = 0;
  for await (const event of adapter.respond(turn, new AbortController())) received += event.text?.length ?? 0;
  if (received !== length) throw new Error(`${create.name} gave ${received} of ${length} characters.`);
}

/** Runs the two in turn, and compares the best time of each, which is the one that other work disturbed least. */
async function ratio(measured, base) {
  const best = [Infinity, Infinity];
  for (let run = 0; run < RUNS; run++) {
    for (const [index, work] of [measured, base].entries()) {
      const start = performance.now();
      await work();
      best[index] = Math.min(best[index], performance.now() - start);
    }
  }
  return Number((best[0] / best[1]).toFixed(2));
}

export default async function measure() {
  const adapters = await import('../dist/lib/entries/adapters.js');
  const rows = [];
  for (const [name, protocol] of Object.entries(PROTOCOLS)) {
    const read = (stream) => () => adapt(adapters[name], stream);
    for (const [label, readSize] of [
      ['16 kB reads', 16_384],
      ['one event a read', 0],
    ]) {
      const stream = streamOf(protocol, TOKENS, readSize);
      const value = await ratio(read(stream), () => parseOnly(stream));
      rows.push({ name: `${name} against the bare parser, ${label}`, value, unit: '×', limit: 1.5 });
    }
    const [long, short] = [10 * TOKENS, TOKENS].map((tokens) => read(streamOf(protocol, tokens, 16_384)));
    // Ten, and a fifth more for the noise of timing.
    rows.push({ name: `${name}, ten times the stream`, value: await ratio(long, short), unit: '×', limit: 12 });
  }
  return rows;
}
