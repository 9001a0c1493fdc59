import { lengthOfFiles, MAX_FILES, MAX_FILES_LENGTH } from '../attachments.js';
import { countTurn, passTurn, unfinishedReplies } from '../floor.js';
import { MAX_WAITING } from '../limits.js';
import { idsOf } from '../order.js';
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
import type { Message, MessageInput, Post } from '../types.js';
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
  endRun,
  forgetEndedRun,
  haltJob,
  hasAllAddressees,
  openJob,
  post,
  removeWaiting,
} from './jobs.js';
import { CHOICE, REPORT, REQUEST, type Kinds, type Situation } from './kind.js';

/** What a person asks of the conversation. */
export interface RequestEdits {
  open: { messages: readonly MessageInput[]; userName?: string };
  send: { post: Pick<Post, 'text' | 'to' | 'files' | 'wholeRound'>; offline?: boolean };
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

function checkRoomToWait({ head }: Situation): Verdict {
  return checkCount('too-many-waiting', head.waiting.length + 1, MAX_WAITING);
}

/** Another person's waiting message is for those who manage the conversation, and their whisper for nobody. */
function checkWaiting(situation: Situation, waiting: Post | undefined): Verdict {
  if (!waiting || isOwn(situation, waiting)) return undefined;
  return checkVisible(situation, { ...waiting, audience: waiting.to }) ?? checkRight(situation.actor, 'manage');
}

function findWaiting({ head }: State, id: string): Post | undefined {
  return head.waiting.find((message) => message.id === id);
}

function signature({ stamp: { id, actor } }: Draft): Pick<Post, 'id' | 'name' | 'personId'> {
  return { id, name: actor?.name ?? 'User', personId: actor?.id };
}

function submit(draft: Draft, message: Post, offline?: boolean): void {
  const { head, stamp } = draft;
  const canGo = hasAllAddressees(head, message) && head.waiting.length < MAX_WAITING;
  const waitsFor = !canGo ? 'person' : offline ? 'network' : head.job && 'turn';
  forgetEndedRun(draft);
  if (waitsFor) head.waiting = [...head.waiting, { ...message, waitsFor, owner: stamp.owner }];
  else post(draft, message);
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
    control: 'messages',
    holdsWords: true,
    check: (situation, { post }) =>
      refuseIf(!/\S/.test(post.text) && !post.files?.length, 'message-empty') ??
      checkPost(situation, post) ??
      checkRoomToWait(situation),
    apply: (draft, { post, offline }) => submit(draft, { ...signature(draft), ...post }, offline),
  },

  'send-waiting': {
    ...REQUEST,
    control: 'messages',
    check(situation, { waitingId }) {
      const waiting = findWaiting(situation, waitingId);
      return (
        waiting &&
        (checkWaiting(situation, waiting) ??
          checkPost(situation, waiting) ??
          checkAgent(situation, { agentId: waiting.summarizerId }))
      );
    },
    apply(draft, { waitingId, offline }) {
      const message = removeWaiting(draft, waitingId);
      if (message) submit(draft, message, offline);
    },
  },

  'cancel-waiting': {
    ...CHOICE,
    needs: 'speak',
    control: null,
    check: (situation, { waitingId }) => checkWaiting(situation, findWaiting(situation, waitingId)),
    apply: (draft, { waitingId }) => void removeWaiting(draft, waitingId),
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
    apply(draft, { summarizerId }) {
      if (summarizerId) submit(draft, { ...signature(draft), text: '', summarizerId });
      else if (!draft.head.job && openJob(draft)) forgetEndedRun(draft);
    },
  },

  retry: {
    ...REQUEST,
    control: 'retry',
    check: (situation, { messageIds, to }) =>
      checkEach(messageIds, (id) => checkRewrite(situation, findMessage(situation, id), to)),
    apply(draft, { messageIds }) {
      const replies = unfinishedReplies(draft).filter(({ id }) => messageIds.includes(id));
      if (replies.length === 0) return;
      const { directed = [], ...rest } = draft.head.stalled ?? {};
      const speakers = new Set([...replies.map((reply) => reply.agentId ?? ''), ...directed]);
      forgetEndedRun(draft);
      openJob(draft, { ...rest, directed: [...speakers], retries: idsOf(replies), summary: replies[0]?.summary });
    },
  },

  skip: {
    ...CHOICE,
    needs: 'speak',
    control: 'turn-order',
    startsTurns: true,
    check: (situation, { messageId }) => checkVisible(situation, findMessage(situation, messageId)),
    apply(draft, { agentId }) {
      const { head, mode } = draft;
      if (head.job) return;
      const failed = unfinishedReplies(draft);
      const { owed, directed, continues } = head.stalled ?? {};
      const isDue = (id: string): boolean => failed.every((reply) => reply.agentId !== id);
      // After a failure the person may have given the turn to someone else, who is not the one to skip.
      const holdsTurn = agentId && findAgent(head, agentId)?.enabled && !(failed.length > 0 && isDue(agentId));
      if (holdsTurn && !mode.parallel && !continues && !failed[0]?.summary) {
        // A turn that was never begun leaves no message, and a round without messages is no round.
        if (failed.length > 0) countTurn(draft, agentId);
        passTurn(draft);
      }
      head.stalled = undefined;
      if (failed.length > 0)
        continueJob(draft, { owed: owed?.filter(isDue), directed: directed?.filter(isDue), continues });
    },
  },

  stop: {
    ...CHOICE,
    needs: 'speak',
    control: null,
    keptWhenRefused: true,
    isTurnRemains: true,
    apply(draft, { jobId }) {
      const { job } = draft.head;
      endRun(draft, 'stopped');
      if (!job || job.id !== jobId) return;
      if (job.turns.length === 0) return haltJob(draft, 'stopped');
      draft.head.job = { ...job, fault: 'stopped', turns: job.turns.map((turn) => ({ ...turn, stopping: true })) };
    },
  },

  rename: {
    ...CHOICE,
    needs: 'manage',
    control: null,
    holdsWords: true,
    apply({ head }, { title }) {
      head.title = titleFrom(title);
    },
  },

  clear: {
    ...CHOICE,
    needs: 'manage',
    control: null,
    erases: true,
    apply(draft) {
      const { agents, seed, mode, picked, revision, updatedAt, changeIds, writes } = draft.head;
      const kept = { agents, seed, mode, picked, revision, updatedAt, changeIds, writes };
      for (const { id, agentId } of draft.head.job?.turns ?? [])
        draft.events.push({ agentId, turnId: id, status: 'stopped' });
      draft.head = { ...EMPTY_STATE.head, ...kept, branchId: draft.stamp.id };
      draft.thread = [];
      draft.cleared = true;
    },
  },
};
