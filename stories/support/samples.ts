import type { MessageInput } from '../../src/index.js';

export const QUESTION = 'Should we move from per-seat to usage pricing?';

export const ASKED: MessageInput = { role: 'user', text: QUESTION };

export function reply(fields: Partial<MessageInput>): MessageInput {
  return { role: 'agent', agentId: 'ada', text: 'A floor helps', ...fields };
}

export const DISCUSSION: MessageInput[] = [
  ASKED,
  reply({ agentId: 'cyrus', model: 'llama3.2', text: 'That depends on whether small teams grow.' }),
  reply({
    round: 2,
    model: 'gpt-4o-mini',
    usage: { inputTokens: 150, outputTokens: 62, cost: 0.00006 },
    text: 'Yes, with a **monthly floor**:\n\n| Plan | Floor |\n| --- | --- |\n| Team | $49 |\n| Scale | $399 |',
  }),
];
