import type { DecisionRule } from '../decision.js';
import { checkDecisionSettings, checkVoters, ruleOf } from '../decision-settings.js';
import { lengthOfFiles, MAX_FILES, MAX_FILES_LENGTH } from '../files/attachments.js';
import { MAX_WAITING } from '../limits.js';
import { unmutedOf } from '../order.js';
import { problems } from '../problems.js';
import type { Draft, State } from '../state.js';
import type { Head, ModeSettings, Post, WaitingMessage } from '../types/index.js';
import {
  checkAgent,
  checkAudience,
  checkControl,
  checkCount,
  checkEach,
  checkLength,
  checkRight,
  checkVisible,
  isOwn,
  refuseIf,
  type Verdict,
} from './conditions.js';
import { forgetEndedRun } from './endings.js';
import { openNextTurn } from './jobs.js';
import { CHOICE, REQUEST, type Kinds, type Situation } from './kind.js';
import { goneAddressee, hasAllAddressees, isForAgentsOnly, post, removeWaiting } from './posts.js';

/** What a person asks of the conversation. */
export interface RequestEdits {
  send: { post: Pick<Post, 'text' | 'to' | 'files' | 'wholeRound'>; offline?: boolean };
  decide: { question: string; options?: readonly string[]; rule?: DecisionRule; to?: readonly string[] };
  'send-waiting': { waitingId: string; offline?: boolean };
  'cancel-waiting': { waitingId: string };
  /** `to` is the audience of a private request, here and in other kinds. */
  'next-turn': { summarizerId?: string; to?: readonly string[] };
}

function checkPost(situation: Situation, { text, to, files = [] }: Pick<Post, 'text' | 'to' | 'files'>): Verdict {
  return (
    checkLength(text) ??
    checkCount('too-many-files', files.length, MAX_FILES) ??
    checkCount('files-too-large', lengthOfFiles(files), MAX_FILES_LENGTH) ??
    checkEach(files, (file) => {
      const reason = situation.refusesFile(file) ?? '';
      return refuseIf(reason, 'file-refused', { name: file.name, reason });
    }) ??
    checkAudience(situation, to)
  );
}

/** The conversation's rule holds unless another is given. Its options are for its own questions. */
function settingsOf({ modeSettings }: Head, { options, rule }: RequestEdits['decide']): ModeSettings {
  return { options: options ?? [], rule: rule ?? ruleOf(modeSettings?.decide ?? {}) };
}

function checkDecision({ head, sharesThread }: Situation, edit: RequestEdits['decide']): Verdict {
  const voters = unmutedOf(head.agents);
  return (
    refuseIf(edit.to, 'decision-not-private') ??
    refuseIf(!/\S/.test(edit.question), 'message-empty') ??
    checkLength(edit.question) ??
    checkDecisionSettings(settingsOf(head, edit)) ??
    checkVoters(voters.length, settingsOf(head, edit)) ??
    checkEach(voters, (agent) => refuseIf(sharesThread(agent), 'decision-not-blind', { name: agent.name }))
  );
}

function countWaiting({ waiting }: Head): number {
  return waiting.filter(({ returned }) => !returned).length;
}

function checkRoomToWait({ head }: Situation): Verdict {
  return checkCount('too-many-waiting', countWaiting(head) + 1, MAX_WAITING);
}

/** Another person's waiting message is for those who manage the conversation, and their whisper for nobody. */
function checkWaiting(situation: Situation, waiting: WaitingMessage | undefined): Verdict {
  if (!waiting || isOwn(situation, waiting)) return undefined;
  if (waiting.returned) return problems.failure('not-your-message');
  return checkVisible(situation, { ...waiting, audience: waiting.to }) ?? checkRight(situation.actor, 'manage');
}

function findWaiting({ head }: State, id: string): WaitingMessage | undefined {
  return head.waiting.find((message) => message.id === id);
}

function signature({ stamp: { id, actor } }: Draft): Pick<Post, 'id' | 'name' | 'personId' | 'byStaff'> {
  return { id, name: actor?.name ?? 'User', personId: actor?.id, ...(actor?.staff && { byStaff: true }) };
}

function submit(draft: Draft, message: Post, offline?: boolean): void {
  const { head, stamp } = draft;
  const canGo = hasAllAddressees(head, message) && countWaiting(head) < MAX_WAITING;
  const waitsFor = !canGo ? 'person' : offline ? 'network' : head.job && 'turn';
  forgetEndedRun(draft);
  if (waitsFor)
    head.waiting = [
      ...head.waiting,
      { ...(message.to && { joins: head.joins ?? 0 }), ...message, waitsFor, owner: stamp.owner },
    ];
  else post(draft, message);
}

function cancelWaiting(draft: Draft, { waitingId }: RequestEdits['cancel-waiting']): void {
  const { head, stamp } = draft;
  const message = head.waiting.find(({ id }) => id === waitingId);
  const isAnothers = message?.personId && stamp.actor?.id && message.personId !== stamp.actor.id;
  if (!isAnothers || message.summarizerId) return void removeWaiting(draft, waitingId);
  if (!message.returned)
    head.waiting = head.waiting.with(head.waiting.indexOf(message), { ...message, waitsFor: 'person', returned: true });
}

export const requestKinds: Kinds<RequestEdits> = {
  send: {
    ...REQUEST,
    needsAgents: false,
    control: 'messages',
    holdsWords: true,
    check: (situation, { post }) =>
      refuseIf(!/\S/.test(post.text) && !post.files?.length, 'message-empty') ??
      checkPost(situation, post) ??
      checkRoomToWait(situation),
    apply: (draft, { post, offline }) => submit(draft, { ...signature(draft), ...post }, offline),
  },

  decide: {
    ...REQUEST,
    control: 'messages',
    holdsWords: true,
    check: (situation, edit) => checkDecision(situation, edit) ?? checkRoomToWait(situation),
    apply: (draft, edit) =>
      submit(draft, { ...signature(draft), text: edit.question, decision: settingsOf(draft.head, edit) }),
  },

  'send-waiting': {
    ...REQUEST,
    needsAgents: false,
    control: 'messages',
    check(situation, { waitingId }) {
      const waiting = findWaiting(situation, waitingId);
      const id = waiting && goneAddressee(situation.head, waiting);
      return (
        waiting &&
        (checkWaiting(situation, waiting) ??
          refuseIf(id, 'whisper-addressee-gone', { id: id ?? '' }) ??
          checkPost(situation, waiting) ??
          refuseIf(situation.isTakenOver && isForAgentsOnly(waiting), 'taken-over') ??
          checkAgent(situation, { agentId: waiting.summarizerId }))
      );
    },
    apply(draft, { waitingId, offline }) {
      const message = removeWaiting(draft, waitingId);
      if (!message) return;
      const { returned, ...post } = message;
      submit(draft, post, offline);
    },
  },

  'cancel-waiting': {
    ...CHOICE,
    needs: 'speak',
    control: null,
    check: (situation, { waitingId }) => checkWaiting(situation, findWaiting(situation, waitingId)),
    apply: cancelWaiting,
  },

  'next-turn': {
    ...REQUEST,
    control: null,
    check(situation, { summarizerId: agentId, to }) {
      if (agentId === undefined) return checkAudience(situation, to);
      return (
        checkControl(situation, 'summary') ??
        checkAgent(situation, { agentId }) ??
        checkAudience(situation, to && [...to, agentId]) ??
        checkRoomToWait(situation)
      );
    },
    apply(draft, { summarizerId, to }) {
      const { id, name, personId } = signature(draft);
      if (summarizerId) return submit(draft, { id, name, personId, text: '', summarizerId, to });
      if (!draft.head.job && openNextTurn(draft, { id, audience: to, personId })) forgetEndedRun(draft);
    },
  },
};
