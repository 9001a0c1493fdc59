import {
  DECISION_PART,
  findMessage,
  messagesOf,
  NO_USAGE,
  resultIn,
  type Decision,
  type State,
} from '../core/index.js';
import { audienceOf, whenLoaded } from './acting.js';
import type { Conversation } from './conversation.js';
import { createId } from './ids.js';
import type { Actions } from './types/index.js';

const UNFINISHED: Decision = {
  ...{ choice: null, outcome: 'unfinished', tally: {}, firstTally: {}, dissent: [], changed: [], ballots: [] },
  ...{ names: {}, usage: NO_USAGE, requests: 0 },
};

function decisionOn(questionId: string, state: State): Decision {
  const procedure = findMessage(state, questionId)?.procedure;
  const result = procedure && resultIn(messagesOf(procedure, state.thread).at(-1));
  return structuredClone(result?.name === DECISION_PART ? (result.data as Decision) : UNFINISHED);
}

export function decideAction(conversation: Conversation, ready: Promise<void>): Actions['decide'] {
  return async (question = '', given = {}) => {
    const { options, rule } = structuredClone({ options: given.options, rule: given.rule });
    const edit = {
      type: 'decide',
      question: `${question}`,
      options,
      rule,
      to: audienceOf(conversation, given),
    } as const;
    const id = createId();
    await whenLoaded(conversation, ready, () => conversation.request(edit, { id }));
    return decisionOn(id, conversation.state);
  };
}
