import { isPublic } from '../actor.js';
import { idsOf } from '../by-id.js';
import { contentOf, partsOf } from '../parts.js';
import { hasSummaryOf } from '../prompts/memory.js';
import { findMessage, noteOpening, updateMessage, type Draft } from '../state.js';
import type { Message } from '../types/index.js';
import { forgetOpening, placeOf, rewindToEnd, startNewThreads } from './branching.js';
import { CHOICE, type Kinds } from './kind.js';
import { checkAmend, checkUnquoted } from './past-checks.js';

/** Changes to a message where it stands, with no new branch. */
export interface AmendmentEdits {
  /** `otherBranches` are the replies off the active branch whose running summary may hold the message. */
  delete: { messageId: string; otherBranches?: readonly Message[] };
  exclude: { messageId: string; excluded: boolean };
  'restore-aside': { messageId: string };
}

function amend(draft: Draft, id: string, update: (message: Message) => Message): void {
  const message = findMessage(draft, id);
  if (!message || message.deleted || message.status === 'streaming') return;
  updateMessage(draft, id, update);
  startNewThreads(draft);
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

function deleteMessage(draft: Draft, { messageId, otherBranches = [] }: AmendmentEdits['delete']): void {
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

export const amendmentKinds: Kinds<AmendmentEdits> = {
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
};
