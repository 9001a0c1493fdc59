export function turnOf({ agent, ...rest } = {}) {
  const speaker = { id: 'atlas', name: 'Atlas', instructions: '', ...agent };
  return {
    id: 'turn-1',
    conversationId: 'talk',
    threadId: 'thread-1',
    round: 1,
    agent: speaker,
    agents: [speaker],
    instructions: 'Be brief.',
    messages: [{ id: 'u1', role: 'user', name: 'User', text: 'Hello', round: 1 }],
    tools: [],
    steps: [],
    ...rest,
  };
}

/** Runs one request and adds its events up as the adapter contract describes them. */
export async function respond(adapter, turn = {}, { signal = new AbortController().signal, onEvent } = {}) {
  const result = { events: [], messages: [{ parts: [] }] };
  let [message] = result.messages;
  let checkpoint = 0;
  const parts = (type) => result.messages.flatMap(({ parts }) => parts).filter((part) => part.type === type);
  try {
    for await (const event of adapter.respond(turnOf(turn), { signal })) {
      result.events.push(event);
      const { type, ...fields } = event;
      const call = type === 'tool' && parts('tool').find(({ id }) => id === event.id);
      if (call) Object.assign(call, event, { inputText: (call.inputText ?? '') + (event.inputText ?? '') });
      else if (type === 'checkpoint') checkpoint = message.parts.length;
      else if (type === 'retract') message.parts.length = checkpoint;
      else if (type === 'rewrite') message.parts = [{ type: 'text', text: event.text }];
      else if (['usage', 'health', 'state', 'cut-off', 'backend-id'].includes(type))
        result[type] = { ...result[type], ...fields };
      else if (type === 'speaker') {
        message = result.messages.find(({ id }) => id && id === event.id);
        if (!message) result.messages.push((message = { ...fields, parts: [] }));
      } else message.parts.push({ ...event });
      onEvent?.(event);
    }
  } catch (error) {
    result.error = error;
  }
  const join = (list) => list.map(({ text }) => text).join('');
  return {
    ...result,
    text: join(parts('text')),
    reasoning: join(parts('reasoning')),
    calls: parts('tool'),
    sources: parts('source'),
    files: parts('file'),
    said: result.messages
      .map(({ name, parts }) => [name, join(parts.filter(({ type }) => type === 'text'))])
      .filter(([, text]) => text),
  };
}
