import { handoversAfresh } from '../handovers.js';
import { EMPTY_STATE, noteOpening, PAGE_SIZE, titleFrom } from '../state.js';
import { markedTypists } from '../typed-settings.js';
import type { Head, Message, MessageInput } from '../types/index.js';
import { rewindToStart, startNewThreads } from './branching.js';
import { CHOICE, REPORT, type Kinds } from './kind.js';
import { checkIdle } from './past-checks.js';

/** What happens to the conversation as a whole. */
export interface ConversationEdits {
  open: { messages: readonly MessageInput[]; userName?: string };
  rename: { title: string };
  clear: object;
  /** Swaps in another conversation. `messages` holds every branch, and `thread` the end of the active one. */
  replace: { head: Head; messages: readonly Message[]; thread: readonly Message[] };
}

export const conversationKinds: Kinds<ConversationEdits> = {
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
      const { title, renamed, renamedBy, typists } = draft.head;
      const kept = { agents, seed, mode, modeSettings, joins, revision, updatedAt, changeIds, writes };
      for (const { id, agentId } of draft.head.job?.turns ?? [])
        draft.events.push({ agentId, turnId: id, status: 'stopped' });
      const handovers = handoversAfresh(draft.head, 0);
      draft.head = {
        ...EMPTY_STATE.head,
        ...kept,
        ...(renamed && { title, renamed, renamedBy }),
        ...(typists && { typists }),
        ...(handovers && { handovers }),
        branchId: draft.stamp.id,
      };
      draft.thread = [];
      draft.cleared = true;
      rewindToStart(draft);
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
      // A file names no typists.
      const typists = draft.head.typists && markedTypists(draft.head);
      draft.head = {
        ...head,
        ...(typists && { typists }),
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
