import { annotated } from '../meta.js';
import { noteOpening } from '../state.js';
import type { Message, Part } from '../types.js';
import { forgetOpening, placeOf, startNewThreads } from './branching.js';
import { abandonJob } from './jobs.js';
import { CHOICE, type Kinds } from './kind.js';

export interface ErasureEdits {
  /** The whole active branch has to be loaded. `otherBranches` are the rest of the records. */
  'erase-person': { personId: string; otherBranches: readonly Message[] };
}

/** A tool was given what the person said, and fetched what is theirs. */
function withoutToolData(part: Part): Part {
  if (part.type !== 'tool') return part;
  const { type, id, name, state, step, label, transfer } = part;
  return { type, id, name, state, step, label, transfer };
}

/** Takes the messages of all branches with each parent before its children, and gives the same without this person. */
function withoutPerson(messages: readonly Message[], personId: string): Message[] {
  /** Their public messages, and the replies to those. */
  const exchanges = new Set<string | null>();
  return messages.map((message) => {
    const { id, role, parentId, audience, parts, metaByPerson } = message;
    const isTheirs = message.personId === personId;
    if (role === 'user' && !audience && !message.deleted ? isTheirs : exchanges.has(parentId)) exchanges.add(id);
    if (isTheirs) return { ...placeOf(message), personId: undefined };
    const theirKeys = Object.keys(metaByPerson?.[personId] ?? {});
    const unrated = annotated(message, { personId, meta: Object.fromEntries(theirKeys.map((key) => [key, null])) });
    const isAnswer = exchanges.has(id) && !audience;
    // A briefing names the people, and may hold a summary of their words.
    return { ...unrated, briefing: undefined, parts: isAnswer ? parts?.map(withoutToolData) : parts };
  });
}

export const erasureKinds: Kinds<ErasureEdits> = {
  'erase-person': {
    ...CHOICE,
    needs: null,
    control: null,
    erases: true,
    apply(draft, { personId, otherBranches }) {
      const { head } = draft;
      // A running turn has their words in its prompt.
      if (head.job) abandonJob(draft, head.job.owner);
      const opening = draft.thread.find(({ id }) => id === head.opening?.id);
      if (opening?.personId === personId) forgetOpening(head, opening);

      const activeIds = new Set(draft.thread.map(({ id }) => id));
      const all = [...draft.thread, ...otherBranches].sort((first, second) => first.depth - second.depth);
      draft.written = withoutPerson(all, personId);
      draft.thread = draft.written.filter(({ id }) => activeIds.has(id));
      for (const message of draft.thread) noteOpening(head, message);

      const isOthers = (it: { personId?: string }): boolean => it.personId !== personId;
      head.hasDeleted = true;
      head.waiting = head.waiting.filter(isOthers);
      head.origins = head.origins?.filter(isOthers);
      head.run = head.run && isOthers(head.run) ? head.run : undefined;
      head.whisperStats &&= Object.fromEntries(Object.entries(head.whisperStats).filter(([id]) => id !== personId));
      head.memory = undefined;
      startNewThreads(draft);
    },
  },
};
