import type { PastEdits } from '../changes.js';
import { countTurn, enterRound, pick, steer } from '../floor.js';
import { enabling } from '../intent.js';
import { successorOf } from '../order.js';
import { contentOf, partsOf } from '../parts.js';
import {
  appendMessage,
  findAgent,
  findMessage,
  noteOpening,
  titleFrom,
  updateMessage,
  type Draft,
  type Rules,
} from '../state.js';
import type { Head, Message, Version } from '../types.js';
import { forgetEndedRun, hasAllAddressees, openJob, post } from './jobs.js';

/** What agents have seen is no longer true, so a backend that keeps history must start again. */
function startNewThreads({ head, stamp }: Draft): void {
  head.branchId = stamp.id;
  head.backendState = {};
}

/** Puts the turn and the round where they stood just after `message`. */
function rewindTo(draft: Draft, message: Message): void {
  const { head, mode } = draft;
  const { rotation, role, status, agentId = '' } = message;
  head.round = rotation?.round ?? message.round;
  head.last = rotation?.last;
  head.modeState = rotation?.modeState;
  head.picked = false;
  const hasSpoken = !rotation && role === 'agent' && status === 'complete';
  if (hasSpoken) countTurn(draft, agentId);
  if (mode.parallel || (rotation && !rotation.nextId)) return;

  // History that was given to the store has no rotation, and an agent may have been muted or removed since.
  const due = findAgent(head, rotation?.nextId ?? agentId);
  const after = due?.id ?? rotation?.last?.id ?? draft.thread.findLast((earlier) => earlier.agentId)?.agentId;
  const next = due && !due.muted && !hasSpoken ? due : successorOf(head.agents, after ?? '');
  if (next) steer(draft, enabling(next.id));
}

/** A title that the person did not choose goes with the message that it was made from. */
function forgetOpening(head: Head, { text }: Pick<Message, 'text'>): void {
  head.opening = undefined;
  if (head.title === titleFrom(text)) head.title = '';
}

/** Cuts the active branch off before a message. Returns the message's versions, and what followed it. */
function cutBefore(draft: Draft, message: Message): { versions: Version[]; rest: readonly Message[] } {
  const { head, thread } = draft;
  const left = { id: message.id, leafId: head.leafId ?? message.id, length: head.length };
  const versions = (message.versions ?? [left]).map((version) => (version.id === left.id ? left : version));
  const index = thread.indexOf(message);
  draft.thread = thread.slice(0, index);
  head.leafId = message.parentId;
  head.length = message.depth;
  const opening = findMessage({ head, thread }, head.opening?.id);
  if (opening && opening.depth >= message.depth) forgetOpening(head, opening);
  forgetEndedRun(draft);
  startNewThreads(draft);
  return { versions, rest: thread.slice(index + 1) };
}

/** Starts a branch on which a new version of `message` stands, written by `write`. */
function branchAt(draft: Draft, message: Message, write: (id: string, versions: Version[]) => void): void {
  const { id } = draft.stamp;
  const { versions, rest } = cutBefore(draft, message);
  write(id, [...versions, { id, leafId: id, length: message.depth + 1 }]);
  // Answers given at once do not follow from each other, so the others stay.
  for (const other of rest.filter(({ groupId }) => groupId && groupId === message.groupId)) {
    appendMessage(draft, { ...other, id: `${id}-${other.depth}`, versions: undefined });
  }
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

export const pastRules: Rules<PastEdits> = {
  edit(draft, { messageId, text, wholeRound }) {
    const message = changeableMessage(draft, messageId);
    if (!message || (message.role === 'user' && !hasAllAddressees(draft.head, { to: message.audience }))) return;
    const { role, name, personId, audience, agentId, color, tint, groupId, rotation, summary } = message;
    branchAt(draft, message, (id, versions) => {
      rewindTo(draft, { ...message, status: 'complete' });
      if (role === 'user') {
        const files = partsOf(message).filter((part) => part.type === 'file');
        return post(draft, { id, text, name, personId, files, to: audience, wholeRound }, { versions });
      }
      const author = { role, name, agentId, personId, color, tint };
      appendMessage(draft, { id, ...author, text, status: 'complete', audience, groupId, rotation, summary, versions });
      draft.head.stalled = undefined;
    });
  },

  regenerate(draft, { messageId, agentId }) {
    const { head, mode } = draft;
    const message = changeableMessage(draft, messageId);
    const agent = findAgent(head, agentId ?? message?.agentId);
    if (message?.role !== 'agent' || !agent || message.audience?.includes(agent.id) === false) return;
    const { audience, personId, groupId, summary } = message;
    branchAt(draft, message, (id, versions) => {
      const parent = draft.thread.findLast((earlier) => !groupId || earlier.groupId !== groupId);
      if (parent) rewindTo(draft, parent);
      if (!parent || head.round !== message.round) head.last = undefined;
      head.round = message.round;
      if (!groupId && !summary) {
        if (!mode.parallel) pick(draft, enabling(agent.id));
        if (agent.id !== message.agentId) enterRound(draft);
      }
      const author = {
        role: 'agent' as const,
        agentId: agent.id,
        name: agent.name,
        color: agent.color,
        tint: agent.tint,
      };
      appendMessage(draft, {
        id,
        ...author,
        text: '',
        status: 'stopped',
        audience,
        personId,
        groupId,
        summary,
        versions,
      });
      openJob(draft, { directed: [agent.id], retries: [id], summary });
    });
  },

  'show-version'(draft, { messageId, branch }) {
    const { head } = draft;
    const message = findMessage(draft, messageId);
    const [first] = branch;
    const leaf = branch.at(-1);
    const wanted = message?.versions?.find(({ id }) => id === first?.id);
    if (head.job || !message || !first || !leaf || first.id === messageId || wanted?.leafId !== leaf.id) return;
    const shown = { ...first, versions: cutBefore(draft, message).versions };
    draft.written.push(shown);
    draft.thread = [...draft.thread, shown, ...branch.slice(1)];
    head.leafId = leaf.id;
    head.length = leaf.depth + 1;
    head.stalled = {};
    for (const restored of branch) noteOpening(head, restored);
    rewindTo(draft, leaf);
  },

  delete(draft, { messageId }) {
    const { head } = draft;
    amend(draft, messageId, ({ id, role, round, parentId, depth, groupId, rotation, versions, text }) => {
      head.hasDeleted = true;
      if (head.opening?.id === id) forgetOpening(head, { text });
      const place = { id, role, round, parentId, depth, groupId, rotation, versions };
      return { ...place, name: '', text: '', status: 'complete', deleted: true };
    });
    for (const message of draft.thread) noteOpening(head, message);
  },

  exclude(draft, { messageId, excluded }) {
    if (!findMessage(draft, messageId)?.excluded === !excluded) return;
    amend(draft, messageId, (message) => ({ ...message, excluded }));
  },

  'restore-aside'(draft, { messageId }) {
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

  replace(draft, { head, messages, thread }) {
    const { revision, changeIds, writes, seed } = draft.head;
    draft.head = { ...head, revision, changeIds, writes, seed, job: undefined };
    draft.thread = thread;
    draft.written = [...messages];
    draft.cleared = true;
    startNewThreads(draft);
  },
};
