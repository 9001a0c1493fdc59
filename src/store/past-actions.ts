import {
  asSeen,
  branchTo,
  coreProblems,
  sightOf,
  withLatestPictures,
  withMemory,
  type Edit,
  type Message,
  type SeenMessage,
} from '../core/index.js';
import { audienceOf, whenLoaded } from './acting.js';
import { annotate } from './annotate.js';
import type { Conversation } from './conversation.js';
import { forksFrom, isWithinReach, readSummariesOf, readVersion, requireMessage } from './reach.js';
import type { Actions } from './types/index.js';

type PastActions = Pick<
  Actions,
  | 'editMessage'
  | 'regenerate'
  | 'showVersion'
  | 'deleteMessage'
  | 'excludeMessage'
  | 'restoreAside'
  | 'annotate'
  | 'briefingOf'
>;

/** Messages that have been deleted since are left out. */
async function briefingOf(
  conversation: Conversation,
  messageId: string,
): Promise<{ instructions: string; messages: SeenMessage[] }> {
  const reply = await requireMessage(conversation, messageId);
  const { briefing, parentId, depth, agentId, summary, procedure } = reply;
  if (!briefing) throw coreProblems.error('briefing-missing');
  const { ledger, head } = conversation;
  // The opening question may lie far above the rest, and what is between them need not be read.
  const [first, second] = briefing.ranges;
  const standsApart = second && first?.[0] === head.opening?.depth && first?.[1] === (first?.[0] ?? 0) + 1;
  const opening = standsApart ? (await ledger.readMessages(...first)).filter(({ id }) => id === head.opening?.id) : [];
  const start = Math.min((standsApart ? second : first)?.[0] ?? depth, procedure?.start ?? depth);
  const recent = start < depth ? branchTo(await ledger.readMessages(start, depth), parentId, start) : [];
  const given = [...opening.filter((each) => each.depth < start), ...recent].filter((each) =>
    briefing.ranges.some(([from, to]) => each.depth >= from && each.depth < to),
  );
  const seen = given
    .filter(({ deleted }) => !deleted)
    .map((each) => asSeen(each, { agentId, joined: briefing.joined, inPublic: summary }));
  return {
    instructions: briefing.instructions,
    messages: withMemory(
      sightOf(reply, recent, head.agents).present(withLatestPictures(seen, briefing.pictures)),
      briefing,
    ),
  };
}

export function pastActions(conversation: Conversation, ready: Promise<void>): PastActions {
  const { order } = conversation;
  const onMessage = async (id: string, act: () => Promise<void>): Promise<void> =>
    order.run(
      act,
      (): unknown => isWithinReach(conversation, id) || ready.then(() => requireMessage(conversation, id)),
    );
  const change = (edit: Edit & { messageId: string }): Promise<void> =>
    onMessage(edit.messageId, () => conversation.request(edit));

  return {
    editMessage(messageId, text, { removeFiles, ...audience } = {}) {
      const wholeRound = conversation.settings.replies === 'round';
      return change({ type: 'edit', messageId, text, removeFiles, wholeRound, to: audienceOf(conversation, audience) });
    },
    regenerate: (messageId, options) =>
      change({ type: 'regenerate', messageId, agentId: options?.agentId, to: audienceOf(conversation, options) }),
    async showVersion(messageId, versionId) {
      if (versionId === messageId) return onMessage(messageId, async () => undefined);
      return order.run(
        (branch: Message[]) => conversation.request({ type: 'show-version', messageId, branch }),
        () => ready.then(() => readVersion(conversation, messageId, versionId)),
      );
    },
    async deleteMessage(messageId) {
      const isAtHand = (): boolean => isWithinReach(conversation, messageId) && !forksFrom(conversation, messageId);
      return order.run(
        (otherBranches?: Message[]) => conversation.request({ type: 'delete', messageId, otherBranches }),
        () => (isAtHand() ? undefined : ready.then(() => readSummariesOf(conversation, messageId))),
      );
    },
    excludeMessage: (messageId, excluded) => change({ type: 'exclude', messageId, excluded }),
    restoreAside: (messageId) => change({ type: 'restore-aside', messageId }),
    annotate: (messageId, meta) => onMessage(messageId, () => annotate(conversation, messageId, meta)),
    briefingOf: (id) => whenLoaded(conversation, ready, () => briefingOf(conversation, id)),
  };
}
