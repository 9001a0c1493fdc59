// A scripted AG-UI agent. Run `npm run build`, then `node examples/ag-ui/server.js`.
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { EventSchemas, RunAgentInputSchema } from '@ag-ui/core/schemas';
import { EventEncoder } from '@ag-ui/encoder';
import { serveExample } from '../serve-example.js';

function* say(text, name) {
  const messageId = crypto.randomUUID();
  yield { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant', name };
  for (const delta of text.split(/(?<= )/)) yield { type: 'TEXT_MESSAGE_CONTENT', messageId, delta };
  yield { type: 'TEXT_MESSAGE_END', messageId };
}

function* run({ threadId, runId, messages, state, resume, forwardedProps }) {
  const asked = JSON.stringify(messages.at(-1).content ?? '');
  const runs = (state?.runs ?? 0) + 1;
  let outcome;
  yield { type: 'RUN_STARTED', threadId, runId };
  yield { type: 'STATE_SNAPSHOT', snapshot: { runs } };
  if (resume) {
    const { interruptId: toolCallId, payload } = resume[0];
    if (payload.approved)
      yield { type: 'TOOL_CALL_RESULT', messageId: crypto.randomUUID(), toolCallId, content: 'Done' };
    yield* say(payload.approved ? 'It is published.' : 'It stays a draft.');
  } else if (/publish/i.test(asked)) {
    const toolCallId = crypto.randomUUID();
    yield { type: 'TOOL_CALL_CHUNK', toolCallId, toolCallName: 'publish', delta: '{"page":"plan"}' };
    const interrupt = { id: toolCallId, toolCallId, reason: 'tool_call', message: 'Publish the plan?' };
    outcome = { type: 'interrupt', interrupts: [interrupt] };
  } else {
    yield* say(`This is run **${runs}** on the thread of ${forwardedProps?.agent?.name ?? 'the team'}.`);
    if (/review/i.test(asked)) yield* say('I have read it, and it holds.', 'Reviewer');
  }
  yield { type: 'RUN_FINISHED', threadId, runId, outcome };
}

await serveExample(import.meta.url, {
  async '/agent'(request, response) {
    const input = RunAgentInputSchema.parse(await json(request));
    const encoder = new EventEncoder({ accept: request.headers.accept });
    response.writeHead(200, { 'content-type': encoder.getContentType() });
    for (const event of run(input)) {
      response.write(encoder.encodeBinary(EventSchemas.parse(event)));
      await setTimeout(20);
    }
    response.end();
  },
});
