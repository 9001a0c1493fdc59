import { optionsOf } from '../decision-settings.js';
import { annotated } from '../meta.js';
import { isSameJson } from '../json.js';
import { foldName } from '../names.js';
import { noteOpening, titleFrom, type Draft } from '../state.js';
import { settingsTypedBy } from '../typed-settings.js';
import type { Head, Message, Part } from '../types/index.js';
import { forgetOpening, placeOf, startNewThreads } from './branching.js';
import { abandonJob } from './endings.js';
import { CHOICE, type Kinds } from './kind.js';
import { setModeSettings } from './mode-settings.js';
import { removeAgent, updateAgent } from './roster.js';

export interface ErasureEdits {
  /** The whole active branch has to be loaded. `otherBranches` are the rest of the records. */
  'erase-person': { personId: string; otherBranches: readonly Message[] };
}

/** Takes the messages of all branches with each parent before its children. Gives the public replies to this person. */
export function repliesTo(messages: readonly Message[], personId: string): Set<Message> {
  /** Their public messages, and all that follows those until another person's. */
  const exchanges = new Set<string | null>();
  const replies = new Set<Message>();
  for (const message of messages) {
    const { id, role, parentId, audience, deleted } = message;
    if (role === 'user' && !audience && !deleted ? message.personId !== personId : !exchanges.has(parentId)) continue;
    exchanges.add(id);
    if (role !== 'user' && !audience) replies.add(message);
  }
  return replies;
}

/** A tool was given what the person said, and fetched what is theirs. It may have named that as a source. */
function withoutToolData(parts: readonly Part[]): readonly Part[] {
  if (!parts.some(({ type }) => type === 'tool')) return parts;
  return parts.flatMap((part): Part | [] => {
    if (part.type !== 'tool') return part.type === 'source' ? [] : part;
    const { type, id, name, state, step, label, transfer } = part;
    return { type, id, name, state, step, label, transfer };
  });
}

/** Each ballot of a vote holds its options, and so does its result. */
function holdsTypedOptions({ seed }: Head, { procedure }: Message): boolean {
  const options = procedure?.mode === 'decide' ? optionsOf(procedure.settings) : [];
  return options.length > 0 && !isSameJson(options, optionsOf(seed.modeSettings?.decide ?? {}));
}

/** Someone may have given this agent's name to another while it was free. */
function numberIfTaken(draft: Draft, agentId: string): void {
  const { agents } = draft.head;
  const given = agents.find(({ id }) => id === agentId)?.name ?? '';
  const taken = new Set(agents.flatMap(({ id, name }) => (id === agentId ? [] : foldName(name))));
  let name = given;
  for (let copy = 2; taken.has(foldName(name)); copy++) name = `${given} ${copy}`;
  updateAgent(draft, { agentId, profile: { name } });
}

/** What they typed goes back to what the author gave. An agent needs a name, so without the author's it keeps theirs. */
function forgetTypedSettings(draft: Draft, personId: string): void {
  const { head } = draft;
  const typed = settingsTypedBy(head, personId);
  for (const { agentId = '', mode, field, seeded = null } of typed) {
    if (mode !== undefined) setModeSettings(draft, { mode, settings: { [field]: seeded } });
    else if (field === 'id') removeAgent(draft, { agentId });
    else if (field !== 'name' || seeded) updateAgent(draft, { agentId, profile: { [field]: seeded } });
  }
  for (const { agentId, field, seeded } of typed)
    if (agentId && field === 'name' && seeded) numberIfTaken(draft, agentId);
  head.typists = head.typists?.filter((typist) => typist.personId !== personId);
}

function withoutPerson(head: Head, messages: readonly Message[], personId: string): Message[] {
  const replies = repliesTo(messages, personId);
  return messages.map((message) => {
    const { parts, metaByPerson } = message;
    const isTheirs = message.personId === personId || (replies.has(message) && holdsTypedOptions(head, message));
    if (isTheirs) return { ...placeOf(message), personId: undefined };
    const theirKeys = Object.keys(metaByPerson?.[personId] ?? {});
    const unrated = annotated(message, { personId, meta: Object.fromEntries(theirKeys.map((key) => [key, null])) });
    // A briefing names the people, and may hold a summary of their words.
    return { ...unrated, briefing: undefined, parts: parts && replies.has(message) ? withoutToolData(parts) : parts };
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
      draft.written = withoutPerson(head, all, personId);
      draft.thread = draft.written.filter(({ id }) => activeIds.has(id));
      for (const message of draft.thread) noteOpening(head, message);
      if (head.renamedBy === personId) {
        const title = titleFrom(draft.thread.find(({ id }) => id === head.opening?.id)?.text ?? '');
        Object.assign(head, { title, renamed: undefined, renamedBy: undefined });
      }

      const isOthers = (it: { personId?: string }): boolean => it.personId !== personId;
      head.hasDeleted = true;
      head.waiting = head.waiting.filter(isOthers);
      head.origins = head.origins?.filter(isOthers);
      head.run = head.run && isOthers(head.run) ? head.run : undefined;
      head.whisperStats &&= Object.fromEntries(Object.entries(head.whisperStats).filter(([id]) => id !== personId));
      head.memory = undefined;
      forgetTypedSettings(draft, personId);
      startNewThreads(draft);
    },
  },
};
