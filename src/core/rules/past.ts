import { idsOf } from '../by-id.js';
import { enterRound, passTurn, pick, steer, turnFollowsSpeaker } from '../floor.js';
import { handoversAfresh } from '../handovers.js';
import { enabling } from '../intent.js';
import { hasSummaryOf } from '../memory.js';
import { contentOf, partsOf } from '../parts.js';
import { appendMessage, findAgent, findMessage, noteOpening, updateMessage, type Draft } from '../state.js';
import type { Head, Job, Message } from '../types/index.js';
import { hears, isPublic, privacyOf } from '../whispers.js';
import {
  addVersion,
  forgetOpening,
  graftVersion,
  placeOf,
  restoreBranch,
  rewindTo,
  rewindToEnd,
  startNewThreads,
} from './branching.js';
import { hasAllAddressees, openJob, post, rotationOf } from './jobs.js';
import { CHOICE, REQUEST, type Kinds } from './kind.js';
import {
  checkAmend,
  checkEdit,
  checkIdle,
  checkRegenerate,
  checkShowVersion,
  checkUnquoted,
  filesKept,
} from './past-checks.js';

export interface PastEdits {
  /** `removeFiles` are places among the files of a person's message. */
  edit: {
    messageId: string;
    text: string;
    wholeRound?: boolean;
    removeFiles?: readonly number[];
    to?: readonly string[];
  };
  regenerate: { messageId: string; agentId?: string; to?: readonly string[] };
  /** `branch` is the version and all that follows it. */
  'show-version': { messageId: string; branch: readonly Message[] };
  /** `otherBranches` are the replies off the active branch whose running summary may hold the message. */
  delete: { messageId: string; otherBranches?: readonly Message[] };
  exclude: { messageId: string; excluded: boolean };
  'restore-aside': { messageId: string };
  /** Swaps in another conversation. `messages` holds every branch, and `thread` the end of the active one. */
  replace: { head: Head; messages: readonly Message[]; thread: readonly Message[] };
}

/** Nothing branches while turns are running, since their messages would be left behind. */
function changeableMessage(draft: Draft, id: string): Message | undefined {
  const message = findMessage(draft, id);
  return draft.head.job || message?.deleted ? undefined : message;
}

function amend(draft: Draft, id: string, update: (message: Message) => Message): void {
  const message = findMessage(draft, id);
  if (!message || message.deleted || message.status === 'streaming') return;
  updateMessage(draft, id, update);
  startNewThreads(draft);
}

/** What it takes to go on from this reply to the phases that followed it, or were about to. */
function phasesOwed({ head, thread, mode }: Draft, reply: Message): Pick<Job, 'continues' | 'aside'> {
  const { groupId, procedure } = reply;
  if (procedure) {
    const { continues, restIds } =
      thread.findLast((other) => groupId && other.groupId === groupId)?.phase ?? reply.phase ?? {};
    const isDecision =
      procedure.mode !== head.mode &&
      thread.some(({ role, procedure: own }) => role === 'user' && own?.start === procedure.start);
    const canGoOn = isDecision || procedure.mode === head.mode;
    return canGoOn && (continues || restIds) ? { continues: true, aside: isDecision || undefined } : {};
  }
  // A council that format 1 stored has no phases.
  const last = groupId ? thread.findLastIndex((other) => other.groupId === groupId) : -1;
  const next = thread[last + 1];
  const wasPlanned = next ? next.summary && !next.audience : head.stalled?.continues;
  return last >= 0 && wasPlanned && mode.planTurn ? { continues: true } : {};
}

function editPost(draft: Draft, message: Message, { text, wholeRound, removeFiles }: PastEdits['edit']): void {
  const { head, mode } = draft;
  const { name, personId, byStaff, audience: to, rotation } = message;
  if (!hasAllAddressees(head, { to })) return;
  addVersion(draft, message, (id, versions) => {
    // The message's own round may be one that a mention in it opened.
    rewindToEnd(draft);
    const due = findAgent(head, rotation?.nextId);
    if (due && !due.muted && turnFollowsSpeaker(mode)) steer(draft, enabling(due.id));
    const files = filesKept(message, removeFiles);
    post(
      draft,
      { id, text, name, personId, byStaff, files, to, wholeRound, decision: message.procedure?.settings },
      { versions },
    );
  });
}

function editReply(draft: Draft, message: Message, { text }: PastEdits['edit']): void {
  const { head, mode } = draft;
  const { role, name, agentId, color, tint, groupId, summary, audience, procedure, phase } = message;
  const owed = phasesOwed(draft, message);
  addVersion(draft, message, (id, versions) => {
    rewindTo(draft, { ...message, status: 'complete' });
    if (mode.readsReplies && agentId && !audience && !summary) {
      steer(draft, enabling(agentId));
      passTurn(draft, { ...message, text });
    }
    const author = { role, name, agentId, color, tint, ...privacyOf(message) };
    appendMessage(draft, {
      id,
      ...author,
      text,
      status: 'complete',
      groupId,
      rotation: rotationOf(head),
      summary,
      procedure,
      phase,
      versions,
    });
  });
  head.stalled = undefined;
  if (owed.continues) openJob(draft, owed);
}

function regenerate(draft: Draft, { messageId, agentId }: PastEdits['regenerate']): void {
  const { head, mode } = draft;
  const message = changeableMessage(draft, messageId);
  const agent = findAgent(head, agentId ?? message?.agentId);
  if (message?.role !== 'agent' || !agent || !hears(agent, message)) return;
  const { audience, groupId, summary, procedure, phase } = message;
  const owed = phasesOwed(draft, message);
  const batchEnd = draft.thread.findLast((other) => groupId && other.groupId === groupId);
  addVersion(draft, message, (id, versions) => {
    const parent = draft.thread.findLast((earlier) => !groupId || earlier.groupId !== groupId);
    if (parent) rewindTo(draft, parent);
    if (!parent || head.round !== message.round) head.last = undefined;
    head.round = message.round;
    if (owed.continues) head.modeState = batchEnd?.rotation?.modeState;
    if (!groupId && !summary && !audience && !owed.aside) {
      if (turnFollowsSpeaker(mode)) pick(draft, enabling(agent.id));
      if (agent.id !== message.agentId) enterRound(draft);
    }
    const author = { agentId: agent.id, name: agent.name, color: agent.color, tint: agent.tint, ...privacyOf(message) };
    const place = { groupId, summary, procedure, phase, versions };
    appendMessage(draft, { id, role: 'agent', ...author, text: '', status: 'stopped', ...place });
    openJob(draft, { directed: [agent.id], retries: [id], summary, ...owed });
  });
}

/** Later replies keep the summary that they were given, which may hold the words at this depth. */
function forgetSummariesOf(draft: Draft, depth: number, otherBranches: readonly Message[]): void {
  const forget = (reply: Message): Message => {
    if (!hasSummaryOf(reply, depth)) return reply;
    const without = { ...reply, briefing: reply.briefing && { ...reply.briefing, memory: undefined } };
    draft.written.push(without);
    return without;
  };
  draft.thread = draft.thread.map(forget);
  const activeIds = new Set(idsOf(draft.thread));
  otherBranches.filter(({ id }) => !activeIds.has(id)).forEach(forget);
}

function deleteMessage(draft: Draft, { messageId, otherBranches = [] }: PastEdits['delete']): void {
  const { head } = draft;
  const endsDiscussion = draft.thread.findLast(isPublic)?.id === messageId;
  const wasPublic = !findMessage(draft, messageId)?.audience;
  amend(draft, messageId, (message) => {
    head.hasDeleted = true;
    if (head.opening?.id === messageId) forgetOpening(head, message);
    return placeOf(message);
  });
  const [deleted] = draft.written;
  if (deleted && wasPublic) forgetSummariesOf(draft, deleted.depth, otherBranches);
  for (const message of draft.thread) noteOpening(head, message);
  if (!deleted || !endsDiscussion || head.job || head.picked) return;
  // Whispers after it know only where the turn stood with it.
  rewindToEnd({ ...draft, thread: draft.thread.filter(({ audience }) => !audience) });
}

export const pastKinds: Kinds<PastEdits> = {
  edit: {
    ...REQUEST,
    needsAgents: false,
    control: 'past',
    branches: true,
    holdsWords: true,
    check: checkEdit,
    apply(draft, edit) {
      const message = changeableMessage(draft, edit.messageId);
      if (message) (message.role === 'user' ? editPost : editReply)(draft, message, edit);
    },
  },

  regenerate: {
    ...REQUEST,
    control: 'past',
    branches: true,
    check: checkRegenerate,
    apply: regenerate,
  },

  'show-version': {
    ...CHOICE,
    needs: 'speak',
    control: 'past',
    branches: true,
    check: checkShowVersion,
    apply(draft, { messageId, branch }) {
      const { head } = draft;
      const message = findMessage(draft, messageId);
      const [first] = branch;
      const leaf = branch.at(-1);
      const wanted = message?.versions?.find(({ id }) => id === first?.id);
      if (head.job || !message || !first || !leaf || first.id === messageId || wanted?.leafId !== leaf.id) return;
      const isGraft = first.parentId !== message.parentId;
      head.stalled = isGraft ? phasesOwed(draft, message) : {};
      if (isGraft) graftVersion(draft, message, first);
      else restoreBranch(draft, message, first, branch.slice(1));
      rewindTo(draft, draft.thread.at(-1) ?? leaf);
    },
  },

  delete: {
    ...CHOICE,
    needs: 'speak',
    control: 'past',
    erases: true,
    check: (situation, edit) => checkAmend(situation, edit) ?? checkUnquoted(situation, edit.messageId, () => true),
    apply: deleteMessage,
  },

  exclude: {
    ...CHOICE,
    needs: 'speak',
    control: 'past',
    check: (situation, edit) =>
      checkAmend(situation, edit) ??
      checkUnquoted(situation, edit.messageId, ({ excluded }) => edit.excluded && !excluded),
    apply(draft, { messageId, excluded }) {
      if (!findMessage(draft, messageId)?.excluded === !excluded) return;
      amend(draft, messageId, (message) => ({ ...message, excluded }));
    },
  },

  'restore-aside': {
    ...CHOICE,
    needs: 'manage',
    control: null,
    check: checkAmend,
    apply(draft, { messageId }) {
      const aside = findMessage(draft, messageId)?.aside;
      if (!aside) return;
      amend(draft, messageId, (message) => {
        const parts = [...partsOf(message)];
        const last = parts.at(-1);
        if (last?.type === 'text') parts[parts.length - 1] = { ...last, text: last.text + aside };
        else parts.push({ type: 'text', text: aside });
        return { ...message, ...contentOf(parts), aside: undefined };
      });
    },
  },

  replace: {
    ...CHOICE,
    needs: 'rewrite',
    control: 'past',
    erases: true,
    isLockable: true,
    check: checkIdle,
    apply(draft, { head, messages, thread }) {
      const { revision, changeIds, writes, seed } = draft.head;
      const counts = [
        ...head.agents.map(({ joined }) => joined),
        ...[...messages, ...head.waiting].map(({ joins }) => joins),
      ];
      const joins = counts.reduce((most = 0, count = 0) => Math.max(most, count), 0) || undefined;
      const handovers = handoversAfresh(draft.head, head.length);
      draft.head = {
        ...head,
        ...(handovers && { handovers }),
        joins,
        revision,
        changeIds,
        writes,
        seed,
        job: undefined,
      };
      draft.thread = thread;
      draft.written = [...messages];
      draft.cleared = true;
      startNewThreads(draft);
    },
  },
};
