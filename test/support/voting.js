import { conversationWith, scripted } from './conversation.js';

export const YES_NO = { options: ['yes', 'no'] };
export const isReview = ({ messages }) => messages.some(({ name }) => name === 'Answer A');
export const ballot = (choice, reason = 'It seems so.') => JSON.stringify({ reason, choice });
export const decisionsIn = (store) =>
  store.$messages
    .get()
    .flatMap(({ parts = [] }) => parts.flatMap(({ name, data }) => (name === 'decision' ? data : [])));

/** `votes` has, by agent id, a first choice and maybe a second. An error among them fails the request. */
export function voters(votes) {
  return scripted((turn) => {
    const [first, second = first] = [votes[turn.agent.id]].flat();
    const choice = isReview(turn) ? second : first;
    return [choice instanceof Error ? choice : ballot(choice), { type: 'usage', inputTokens: 10, cost: 0.25 }];
  });
}

export function tableThatVotes(votes, options) {
  const adapter = voters(votes);
  return { adapter, store: conversationWith(Object.keys(votes), { adapter, ...options }) };
}
