import { lengthOfFiles, MAX_FILES, MAX_FILES_LENGTH } from '../attachments.js';
import type { DecisionRule } from '../decision.js';
import { checkDecisionSettings, checkVoters, ruleOf } from '../decision-settings.js';
import { countTurn, lastBatch, passTurn, unfinishedReplies } from '../floor.js';
import { handoversAfresh } from '../handovers.js';
import { MAX_WAITING } from '../limits.js';
import { idsOf } from '../order.js';
import { problems } from '../problems.js';
import {
  EMPTY_STATE,
  findAgent,
  findMessage,
  noteOpening,
  PAGE_SIZE,
  titleFrom,
  type Draft,
  type State,
} from '../state.js';
import type { Head, Message, MessageInput, ModeSettings, Post, WaitingMessage } from '../types.js';
import { rewindToStart } from './branching.js';
import {
  checkAgent,
  checkAudience,
  checkControl,
  checkCount,
  checkEach,
  checkLength,
  checkRewrite,
  checkRight,
  checkVisible,
  isOwn,
  refuseIf,
  type Verdict,
} from './conditions.js';
import {
  continueJob,
  forgetEndedRun,
  goneAddressee,
  hasAllAddressees,
  openNextTurn,
  openRetry,
  post,
  removeWaiting,
  resumePhases,
  stopJob,
} from './jobs.js';
import { CHOICE, REPORT, REQUEST, type Kinds, type Situation } from './kind.js';

/** What a person asks of the conversation. */
export interface RequestEdits {
  open: { messages: readonly MessageInput[]; userName?: string };
  send: { post: Pick<Post, 'text' | 'to' | 'files' | 'wholeRound'>; offline?: boolean };
  decide: { question: string; options?: readonly string[]; rule?: DecisionRule; to?: readonly string[] };
  'send-waiting': { waitingId: string; offline?: boolean };
  'cancel-waiting': { waitingId: string };
  /** `to` is the audience of a private request, here and in other kinds. */
  'next-turn': { summarizerId?: string; to?: readonly string[] };
  retry: { messageIds: readonly string[]; to?: readonly string[] };
  /** `agentId` is whose turn the person meant to skip, and `messageId` which of several failed replies. */
  skip: { agentId?: string; messageId?: string };
  stop: { jobId?: string };
  rename: { title: string };
  clear: object;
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
  const voters = head.agents.filter(({ muted }) => !muted);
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

function skip(draft: Draft, { agentId, messageId }: RequestEdits['skip']): void {
  const { head, mode } = draft;
  if (head.job) return;
  const failed = unfinishedReplies(draft);
  const givenUp = failed.filter(({ id }) => !messageId || id === messageId);
  const isDue = (id: string): boolean => givenUp.every((reply) => reply.agentId !== id);
  const { continues, aside, skipped = [], ...queues } = head.stalled ?? {};
  const rest = { aside, owed: queues.owed?.filter(isDue), directed: queues.directed?.filter(isDue) };
  if (messageId && givenUp.length === 0) return;
  if (givenUp.length < failed.length) {
    head.stalled = { ...rest, continues, skipped: [...skipped, ...idsOf(givenUp)] };
    return;
  }

  const [first] = failed;
  // After a failure the person may have given the turn to someone else, who is not the one to skip.
  const holdsTurn = agentId && findAgent(head, agentId)?.enabled && !(first && isDue(agentId));
  const hadTurn = !first || !(aside || first.summary || first.audience || mode.chaired);
  if (holdsTurn && hadTurn && !mode.parallel && !continues) {
    // A turn that was never begun leaves no message, and a round without messages is no round.
    if (first) countTurn(draft, agentId);
    passTurn(draft);
  }
  head.stalled = undefined;
  // Where no reply of a phase came through, the next phase has nothing to build on.
  const hasAnswers =
    !first?.groupId ||
    first.phase?.mayAbstain ||
    lastBatch(draft).some(({ status, deleted }) => status === 'complete' && !deleted);
  if (first) continueJob(draft, { ...rest, continues: continues && hasAnswers });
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
  open: {
    ...REPORT,
    apply(draft, { messages, userName = 'User' }) {
      const { head, stamp } = draft;
      if (head.revision > 0 || head.length > 0) return;
      const agents = new Map(head.agents.map((agent) => [agent.id, agent]));
      const taken = new Set<string>();
      draft.written = messages.map((input, depth) => {
        const agent = agents.get(input.agentId ?? '');
        const id = !input.id || taken.has(input.id) ? `${stamp.id}-${depth}` : input.id;
        const message: Message = {
          id,
          role: input.role,
          text: input.text,
          name: input.name ?? agent?.name ?? (input.role === 'user' ? userName : (input.agentId ?? 'Agent')),
          round: input.round ?? head.round,
          status: input.status === 'streaming' ? 'interrupted' : (input.status ?? 'complete'),
          parentId: head.leafId,
          depth,
          agentId: input.agentId,
          tint: input.tint ?? agent?.tint,
          color: input.color ?? agent?.color,
        };
        for (const key in input) if (!(key in message)) Object.assign(message, { [key]: input[key as keyof Message] });
        if (message.audience) message.joins = head.joins;
        taken.add(id);
        head.leafId = id;
        head.round = message.round;
        noteOpening(head, message);
        return message;
      });
      draft.thread = draft.written.slice(-5 * PAGE_SIZE);
      head.length = messages.length;
      head.branchId = stamp.id;
      head.stalled = {};
    },
  },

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

  retry: {
    ...REQUEST,
    control: 'retry',
    check: (situation, { messageIds, to }) =>
      checkEach(messageIds, (id) => checkRewrite(situation, findMessage(situation, id), to)),
    apply(draft, { messageIds, to }) {
      const replies = unfinishedReplies(draft).filter(({ id }) => messageIds.includes(id));
      const isBetweenPhases = messageIds.length === 0 && !to;
      if (replies.length > 0 ? openRetry(draft, replies) : isBetweenPhases && resumePhases(draft, draft.stamp.id))
        forgetEndedRun(draft);
    },
  },

  skip: {
    ...CHOICE,
    needs: 'speak',
    control: 'turn-order',
    startsTurns: true,
    needsAgents: true,
    check: (situation, { messageId }) => checkVisible(situation, findMessage(situation, messageId)),
    apply: skip,
  },

  stop: {
    ...CHOICE,
    needs: 'speak',
    control: null,
    keptWhenRefused: true,
    isTurnRemains: true,
    apply: (draft, { jobId }) => stopJob(draft, jobId),
  },

  rename: {
    ...CHOICE,
    needs: 'manage',
    control: null,
    holdsWords: true,
    apply({ head, stamp }, { title }) {
      head.title = titleFrom(title);
      head.renamed = !!head.title || undefined;
      head.renamedBy = head.renamed && stamp.actor?.id;
    },
  },

  clear: {
    ...CHOICE,
    needs: 'manage',
    control: null,
    erases: true,
    apply(draft) {
      const { agents, seed, mode, modeSettings, joins, revision, updatedAt, changeIds, writes } = draft.head;
      const { title, renamed, renamedBy } = draft.head;
      const kept = { agents, seed, mode, modeSettings, joins, revision, updatedAt, changeIds, writes };
      for (const { id, agentId } of draft.head.job?.turns ?? [])
        draft.events.push({ agentId, turnId: id, status: 'stopped' });
      const handovers = handoversAfresh(draft.head, 0);
      draft.head = {
        ...EMPTY_STATE.head,
        ...kept,
        ...(renamed && { title, renamed, renamedBy }),
        ...(handovers && { handovers }),
        branchId: draft.stamp.id,
      };
      draft.thread = [];
      draft.cleared = true;
      rewindToStart(draft);
    },
  },
};
