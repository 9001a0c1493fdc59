import { isTakenOver } from '../core/index.js';
import type { Conversation } from './conversation.js';

const TAKEOVER_CODES = ['taken-over', 'whisper-taken-over'];

/** A refusal that says a person has taken over goes with the hand-back, after which it is untrue. */
export function dropTakeoverRefusals(conversation: Conversation): void {
  let wasTakenOver = false;
  conversation.watchers.add(() => {
    const isHandedBack = wasTakenOver && !isTakenOver(conversation.head);
    wasTakenOver = isTakenOver(conversation.head);
    if (!isHandedBack) return;
    for (const { kind, problem } of conversation.notices.$shown.get())
      if (problem && TAKEOVER_CODES.includes(problem.code)) conversation.notices.dismiss(kind);
  });
}
