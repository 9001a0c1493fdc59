/** What a speaker is shown and asked in a phase. */
import type { SeenMessage } from '../adapter.js';
import { isVisible } from '../prompts/view.js';
import type { Agent, Json, Message } from '../types/index.js';
import { unansweredWhisper } from '../whispers.js';
import { isSamePhase, messagesOf } from './progress.js';
import type { Phase, Procedure } from './types.js';
import { withoutNamesOf } from './without-names.js';

const SUMMARY_TASK = 'Sum up the discussion: what is agreed, what is not, and what you conclude.';

/** "Answer A" to "Answer Z", then "Answer AA". */
export function answerLabel(place: number): string {
  let letters = '';
  for (let rest = place; rest >= 0; rest = Math.floor(rest / 26) - 1)
    letters = String.fromCharCode(65 + (rest % 26)) + letters;
  return `Answer ${letters}`;
}

/** For people, who were not shown the labels. */
export function withAuthors(text: string, phase: Phase | undefined): string {
  const names = new Map(phase?.answers?.map(({ name }, place) => [answerLabel(place), name]));
  return text.replace(/\bAnswer [A-Z]{1,3}\b/g, (label) => names.get(label) ?? label);
}

export function sideOf({ phase, agentId = '' }: Message): string | undefined {
  return phase?.sides && Object.hasOwn(phase.sides, agentId) ? phase.sides[agentId] : undefined;
}

export function taskOf(reply: Message): string | undefined {
  const side = sideOf(reply);
  const task = reply.phase?.task ?? (reply.summary ? SUMMARY_TASK : undefined);
  return side ? `Your side is ${JSON.stringify(side)}. ${task ?? ''}`.trim() : task;
}

/** A summary is prose, whatever its agent's other replies are. */
export function outputSchemaOf({ phase, summary }: Message, agent: Agent): Json | undefined {
  return phase?.output ?? (summary ? undefined : agent.output);
}

/** Whether the reply needs a backend's thread of its own: the agent's usual one may hold whispers, or names. */
export function needsOwnThread({ summary, phase }: Message): boolean {
  return !!summary || phase?.sees === 'anonymous';
}

/** The replies of the phase before `index`. */
function repliesBefore(index: number, procedure: Procedure, thread: readonly Message[]): Message[] {
  const earlier = messagesOf(procedure, thread).filter(({ phase }) => phase && phase.index < index);
  return earlier.filter((reply) => isSamePhase(reply, earlier.at(-1)));
}

/** Ids are random, so their order is a shuffle. Each speaker starts at another place in it, and no answer is always first. */
export function answersFor(
  { index, hidesOwn }: Phase,
  procedure: Procedure,
  thread: readonly Message[],
  speakerId: string,
): NonNullable<Phase['answers']> {
  const given = repliesBefore(index, procedure, thread).filter(
    (reply) => reply.status === 'complete' && isVisible(reply),
  );
  const start = Math.max(
    0,
    given.findIndex(({ agentId }) => agentId === speakerId),
  );
  const shuffled = given.toSorted((first, second) => (first.id < second.id ? -1 : 1));
  return [...shuffled.slice(start), ...shuffled.slice(0, start)]
    .filter(({ agentId }) => !hidesOwn || agentId !== speakerId)
    .map(({ agentId = '', name }) => ({ agentId, name }));
}

export interface Sight {
  /** The messages that the history is taken from. */
  thread: readonly Message[];
  /** The agents that the speaker is told of. */
  agents: readonly Agent[];
  /** The size of the answers that follow the history. No budget cuts them. */
  answerTokens: number;
  present(history: SeenMessage[]): SeenMessage[];
}

/** What `reply` may be written from, of the messages before it. */
export function sightOf(reply: Message, before: readonly Message[], agents: readonly Agent[]): Sight {
  const { phase, procedure, agentId } = reply;
  const plain: Sight = { thread: before, agents, answerTokens: 0, present: (history) => history };
  if (!phase || !procedure) return plain;

  const isAnonymous = phase.sees === 'anonymous';
  const reviewed = isAnonymous ? repliesBefore(phase.index, procedure, before) : [];
  const isHidden = (other: Message): boolean =>
    (!phase.inOrder && isSamePhase(reply, other)) ||
    (phase.sees === 'nobody' && other.role === 'agent' && other.agentId !== agentId) ||
    reviewed.includes(other);
  const speaker = agents.find(({ id }) => id === agentId);
  // A model would answer it here, in front of everyone.
  const owesWhisper = phase.task && !reply.audience && speaker && unansweredWhisper(before, speaker);
  const heard = owesWhisper ? before.filter(({ audience }) => !audience) : before;
  const thread = heard.filter((other) => other.depth < procedure.start || !isHidden(other));
  if (!isAnonymous) return { ...plain, thread };

  const unnamed = withoutNamesOf([...agents, ...before.filter((other) => other.agentId)]);
  const textOf = (source: Message): string => unnamed(source).text;
  const sources = new Map(thread.map((source) => [source.id, source]));
  const withoutName = (seen: SeenMessage): SeenMessage => {
    const source = sources.get(seen.id);
    if (seen.role === 'user' || !source) return seen;
    const side = sideOf(source);
    const name = side ? `The side ${JSON.stringify(side)}` : 'A participant';
    const { id, role, round, calls } = seen;
    const author = seen.agentId === agentId ? { agentId, name: seen.name } : { name };
    return { id, role, round, calls, private: seen.private, ...author, text: textOf(source) };
  };
  const answers = (phase.answers ?? []).flatMap((author, place): SeenMessage[] => {
    const source = reviewed.find((other) => other.agentId === author.agentId);
    const label = { id: `${reply.id}-answer-${place}`, name: answerLabel(place) };
    return source ? [{ ...label, role: 'agent', round: reply.round, text: textOf(source) }] : [];
  });
  return {
    thread,
    agents: agents.filter(({ id }) => id === agentId),
    answerTokens: reviewed.reduce((sum, source) => sum + unnamed(source).tokens, 0),
    present: (history) => [...history.map(withoutName), ...answers],
  };
}
