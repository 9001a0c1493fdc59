import { copyAsJson, findMessage, type Json } from '../core/index.js';
import { makeChange } from './acting.js';
import type { Conversation } from './conversation.js';
import type { Actions } from './types/index.js';

/** How a person answers what a running turn asks. */
export function answerActions(conversation: Conversation): Pick<Actions, 'answerApproval' | 'answerForm'> {
  function find(messageId: string, toolCallId: string): { turnId?: string; formId?: string } {
    const { turnId, status } = findMessage(conversation.state, messageId) ?? {};
    const parts = status === 'streaming' ? conversation.live.atomOf(messageId).get() : [];
    const call = parts.filter((part) => part.type === 'tool').findLast(({ id }) => id === toolCallId);
    return { turnId, formId: call?.form?.id };
  }

  function answerForm(messageId: string, toolCallId: string, given: Json): void {
    const { turnId, formId } = find(messageId, toolCallId);
    const answer = copyAsJson(given ?? null);
    if (turnId && formId) makeChange(conversation, { type: 'answer-form', turnId, formId, answer });
  }

  return {
    answerForm,
    answerApproval(messageId, toolCallId, approved) {
      const { turnId, formId } = find(messageId, toolCallId);
      if (formId) answerForm(messageId, toolCallId, approved ? {} : null);
      else if (turnId) makeChange(conversation, { type: 'approve', turnId, toolCallId, approved });
    },
  };
}
