import { joinParts } from '../../core/parts.js';
import { repetitionOf } from '../../core/repetition.js';
import type { TurnRun } from './turn-run.js';

/** Why a reply has nothing in it, and what to do about that. */
export function explainEmptiness({ agent: { name }, speech: { cutOff } }: TurnRun): string {
  if (cutOff === 'length')
    return `${name} reached the token limit before writing anything. Raise the limit, then retry.`;
  if (cutOff === 'filter') return `The backend's content filter withheld ${name}'s reply. Try other words.`;
  return `${name} sent an empty reply. Retry, or skip to the next agent.`;
}

/** A whisper is not part of the discussion, and a summary is meant to repeat it. */
export function measureRepetition({ conversation, message, speeches }: TurnRun): number | undefined {
  if (message.audience || message.summary) return undefined;
  return repetitionOf(joinParts(speeches.at(-1)?.parts ?? [], 'text'), conversation.state.thread);
}
