/** Who may change which message, and when. */
import { partsOf } from '../parts.js';
import { messagesOf, resultIn } from '../phases/progress.js';
import { problems } from '../problems.js';
import { findAgent, findMessage } from '../state.js';
import type { Agent, FilePart, Message } from '../types/index.js';
import { hears } from '../whispers.js';
import {
  checkAudience,
  checkEach,
  checkLength,
  checkRewrite,
  checkRight,
  checkVisible,
  isOwn,
  refuseIf,
  type Verdict,
} from './conditions.js';
import type { Situation } from './kind.js';

type Check<Edit> = (situation: Situation, edit: Edit & { messageId: string }) => Verdict;

/** Makes a check of one that needs the message, and may take for granted that the actor can see it. */
function onMessage<Edit>(checkIt: (situation: Situation, message: Message, edit: Edit) => Verdict): Check<Edit> {
  return (situation, edit) => {
    const message = findMessage(situation, edit.messageId);
    if (!message) return problems.failure('message-unknown', { id: edit.messageId });
    return checkVisible(situation, message) ?? checkIt(situation, message, edit);
  };
}

function checkHears(agent: Agent, message: Message): Verdict {
  return refuseIf(!hears(agent, message), 'whisper-outsider', { name: agent.name });
}

function checkResend(situation: Situation, message: Message): Verdict {
  const addressees = message.audience?.flatMap((id) => findAgent(situation.head, id) ?? []);
  return (
    refuseIf(!isOwn(situation, message), 'not-your-message') ??
    checkAudience(situation, message.audience) ??
    checkEach(addressees, (agent) => checkHears(agent, message))
  );
}

export function checkIdle({ head }: Situation): Verdict {
  return refuseIf(head.job, 'agent-speaking');
}

/** A new branch takes all that follows out of view, which may be other people's words. */
function checkCut(situation: Situation, { depth }: Message): Verdict {
  const { thread } = situation;
  const cut = thread.slice(thread.findLastIndex((earlier) => earlier.depth < depth) + 1);
  const cutsOthers = cut.some((later) => later.personId && !isOwn(situation, later));
  return (cutsOthers ? checkRight(situation.actor, 'manage') : undefined) ?? checkIdle(situation);
}

/** The files that go with a message into its edited version. */
export function filesKept(message: Message, removed: readonly number[] = []): FilePart[] {
  const files = message.role === 'user' ? partsOf(message).filter((part) => part.type === 'file') : [];
  return files.filter((_, index) => !removed.includes(index));
}

export const checkEdit = onMessage<{ text: string; removeFiles?: readonly number[]; to?: readonly string[] }>(
  (situation, message, { text, removeFiles, to }) =>
    (message.role === 'agent' ? checkRight(situation.actor, 'rewrite') : checkResend(situation, message)) ??
    refuseIf(to && message.role === 'user' && !message.audience, 'message-public') ??
    refuseIf(message.phase?.mayAbstain || resultIn(message), 'ballot-fixed') ??
    refuseIf(!/\S/.test(text) && !filesKept(message, removeFiles).length, 'message-empty') ??
    checkLength(text) ??
    checkCut(situation, message),
);

export const checkRegenerate = onMessage<{ agentId?: string; to?: readonly string[] }>(
  (situation, message, { agentId = message.agentId, to }) => {
    if (message.role !== 'agent') return problems.failure('message-not-reply', { id: message.id });
    if (resultIn(message) || (message.phase?.mayAbstain && agentId !== message.agentId))
      return problems.failure('ballot-fixed');
    const agent = findAgent(situation.head, agentId);
    if (!agent) return problems.failure('agent-unknown', { id: agentId ?? '' });
    return checkHears(agent, message) ?? checkRewrite(situation, message, to) ?? checkCut(situation, message);
  },
);

export const checkShowVersion = onMessage<object>(checkCut);

export const checkAmend = onMessage<object>(
  (situation, message) =>
    (isOwn(situation, message) ? undefined : checkRight(situation.actor, 'manage')) ??
    refuseIf(message.status === 'streaming', 'reply-streaming'),
);

/** A decision quotes its ballots and the answer that won, so their words would stay, and go on to the agents. */
export function checkUnquoted(situation: Situation, messageId: string, stays: (result: Message) => boolean): Verdict {
  const { procedure, phase } = findMessage(situation, messageId) ?? {};
  const last = procedure && phase?.mayAbstain ? messagesOf(procedure, situation.thread).at(-1) : undefined;
  return refuseIf(last && resultIn(last) && stays(last), 'ballot-quoted');
}
