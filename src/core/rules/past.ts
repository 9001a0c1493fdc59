import { enterRound, pick } from '../floor.js';
import { enabling } from '../intent.js';
import { contentOf, partsOf } from '../parts.js';
import { appendMessage, findAgent, findMessage, noteOpening, updateMessage, type Draft } from '../state.js';
import type { Head, Message } from '../types.js';
import { addVersion, forgetOpening, graftVersion, restoreBranch, rewindTo, startNewThreads } from './branching.js';
import { hasAllAddressees, openJob, post } from './jobs.js';
import { CHOICE, REQUEST, type Kinds } from './kind.js';
import { checkAmend, checkEdit, checkIdle, checkRegenerate, checkShowVersion } from './past-checks.js';

export interface PastEdits {
  edit: { messageId: string; text: string; wholeRound?: boolean };
  regenerate: { messageId: string; agentId?: string; to?: readonly string[] };
  /** `branch` is the version and all that follows it. */
  'show-version': { messageId: string; branch: readonly Message[] };
  delete: { messageId: string };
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

export const pastKinds: Kinds<PastEdits> = {
  edit: {
    ...REQUEST,
    control: 'past',
    branches: true,
    holdsWords: true,
    check: checkEdit,
    apply(draft, { messageId, text, wholeRound }) {
      const message = changeableMessage(draft, messageId);
      if (!message || (message.role === 'user' && !hasAllAddressees(draft.head, { to: message.audience }))) return;
      const { role, name, personId, audience, agentId, color, tint, groupId, rotation, summary } = message;
      addVersion(draft, message, (id, versions) => {
        rewindTo(draft, { ...message, status: 'complete' });
        if (role === 'user') {
          const files = partsOf(message).filter((part) => part.type === 'file');
          return post(draft, { id, text, name, personId, files, to: audience, wholeRound }, { versions });
        }
        const author = { role, name, agentId, personId, color, tint };
        appendMessage(draft, {
          id,
          ...author,
          text,
          status: 'complete',
          audience,
          groupId,
          rotation,
          summary,
          versions,
        });
        draft.head.stalled = undefined;
      });
    },
  },

  regenerate: {
    ...REQUEST,
    control: 'past',
    branches: true,
    check: checkRegenerate,
    apply(draft, { messageId, agentId }) {
      const { head, mode } = draft;
      const message = changeableMessage(draft, messageId);
      const agent = findAgent(head, agentId ?? message?.agentId);
      if (message?.role !== 'agent' || !agent || message.audience?.includes(agent.id) === false) return;
      const { audience, personId, groupId, summary } = message;
      addVersion(draft, message, (id, versions) => {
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
      if (first.parentId === message.parentId) restoreBranch(draft, message, first, branch.slice(1));
      else graftVersion(draft, message, first);
      head.stalled = {};
      rewindTo(draft, draft.thread.at(-1) ?? leaf);
    },
  },

  delete: {
    ...CHOICE,
    needs: 'speak',
    control: 'past',
    erases: true,
    check: checkAmend,
    apply(draft, { messageId }) {
      const { head } = draft;
      amend(
        draft,
        messageId,
        ({ id, role, round, parentId, depth, groupId, rotation, versions, text, audience, personId }) => {
          head.hasDeleted = true;
          if (head.opening?.id === id) forgetOpening(head, { text });
          const place = { id, role, round, parentId, depth, groupId, rotation, versions };
          // With versions its place stays in view, but only for those who could see the message.
          return {
            ...place,
            ...(versions && { audience, personId }),
            name: '',
            text: '',
            status: 'complete',
            deleted: true,
          };
        },
      );
      for (const message of draft.thread) noteOpening(head, message);
    },
  },

  exclude: {
    ...CHOICE,
    needs: 'speak',
    control: 'past',
    check: checkAmend,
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
      draft.head = { ...head, revision, changeIds, writes, seed, job: undefined };
      draft.thread = thread;
      draft.written = [...messages];
      draft.cleared = true;
      startNewThreads(draft);
    },
  },
};
