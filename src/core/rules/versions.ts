import { enterRound, passTurn, pick, steer, turnFollowsSpeaker } from '../floor.js';
import { enabling } from '../intent.js';
import { appendMessage, findAgent, findMessage, type Draft } from '../state.js';
import type { Job, Message } from '../types/index.js';
import { hears, privacyOf } from '../whispers.js';
import { addVersion, graftVersion, restoreBranch, rewindTo, rewindToEnd } from './branching.js';
import { openJob, rotationOf } from './jobs.js';
import { CHOICE, REQUEST, type Kinds } from './kind.js';
import { checkEdit, checkRegenerate, checkShowVersion, filesKept } from './past-checks.js';
import { hasAllAddressees, post } from './posts.js';

/** Changes that put another version in the place of a message, and so leave the active branch. */
export interface VersionEdits {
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
}

/** Nothing branches while turns are running, since their messages would be left behind. */
function changeableMessage(draft: Draft, id: string): Message | undefined {
  const message = findMessage(draft, id);
  return draft.head.job || message?.deleted ? undefined : message;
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

function editPost(draft: Draft, message: Message, { text, wholeRound, removeFiles }: VersionEdits['edit']): void {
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

function editReply(draft: Draft, message: Message, { text }: VersionEdits['edit']): void {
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

function regenerate(draft: Draft, { messageId, agentId }: VersionEdits['regenerate']): void {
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

export const versionKinds: Kinds<VersionEdits> = {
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
};
