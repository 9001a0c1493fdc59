import { foldName } from '../names.js';
import { firstEnabled, successorOf, unmutedOf } from '../order.js';
import { failureOf, type Failure } from '../problem.js';
import { problems } from '../problems.js';
import { descriptionsOf } from '../prompts/instructions.js';
import type { Agent } from '../types/index.js';
import type { ChatModeHandler, PlanContext, TurnPlan } from './mode.js';
import { rotate } from './round-robin.js';

const MAX_ASKS = 3;
const PERSON = 'PERSON';

/** Letters and digits only, without case or accents, and with a space on both sides of each word. */
function wordsOf(text: string): string {
  const plain = foldName(text)
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '');
  const spaced = plain.replace(/[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}]/gu, ' $& ');
  return ` ${spaced} `.replace(/[^\p{L}\p{N}\p{M}\p{So}]+/gu, ' ');
}

function conclusionOf(answer: string): string {
  return (answer.split('</think>').at(-1) ?? '').trim().slice(0, 500);
}

/** In a sentence only the capitals count, since "the next person" may be an agent. */
function namesPerson(answer: string): boolean {
  const conclusion = conclusionOf(answer);
  return wordsOf(conclusion).trim() === PERSON.toLowerCase() || conclusion.split(/\W+/).includes(PERSON);
}

/** The one agent that an answer names. Models escape, shorten and respell a name, and put sentences around it. */
function namedIn(answer: string, agents: readonly Agent[]): string | undefined {
  const conclusion = conclusionOf(answer);
  const said = wordsOf(conclusion);
  const names = agents.map(({ id, name }) => ({ id, name, words: wordsOf(name) }));
  const inSentence = names.filter(({ words }) => said.includes(words));
  const readings = [
    names.filter(({ name }) => foldName(name) === foldName(conclusion)),
    names.filter(({ words }) => words.replaceAll(' ', '') === said.replaceAll(' ', '')),
    inSentence.filter(
      ({ words }) => !inSentence.some((longer) => longer.words !== words && longer.words.includes(words)),
    ),
    names.filter(({ words }) => words.includes(said)),
  ];
  return said.trim() ? readings.find((matches) => matches.length === 1)?.[0]?.id : undefined;
}

async function pickSpeaker(
  { agents, messages, pickedId, ask, signal, settings }: PlanContext,
  backend: Pick<ModeratorOptions, 'model' | 'backend'>,
): Promise<TurnPlan> {
  if (pickedId) return { speakers: [pickedId] };
  const lastId = messages.findLast((message) => message.agentId)?.agentId;
  const unmuted = unmutedOf(agents);
  const eligible = unmuted.filter((agent) => settings.allowRepeats || agent.id !== lastId || unmuted.length === 1);
  // A person who has just spoken is owed an answer.
  const mayReturnFloor = messages.at(-1)?.role === 'agent';

  const choices = eligible.map((agent) => agent.name).join(', ');
  const role = 'You chair a discussion. You never take part in it; you only choose who speaks next.';
  const instructions = [role, ...descriptionsOf(agents)].join('\n');
  const question =
    `Who should speak next? Answer with exactly one of these names and nothing else: ${choices}.` +
    (mayReturnFloor ? ` If the discussion needs the person's input or is finished, answer ${PERSON}.` : '');

  const inOrder = (fallback: Failure): TurnPlan => {
    const next = firstEnabled(eligible) ?? successorOf(agents, lastId ?? '');
    return { speakers: next ? [next.id] : [], fallback };
  };

  for (let asked = 0; asked < MAX_ASKS && !signal.aborted; asked++) {
    const task = asked === 0 ? question : `Your last answer was not one of the choices. ${question}`;
    const answer = await ask({ instructions, task, ...backend }).catch(failureOf);
    // The request has had its retries by now.
    if (typeof answer !== 'string') return inOrder(problems.failure('moderator-failed', { reason: answer.error }));
    const named = namedIn(answer, agents);
    if (eligible.some((agent) => agent.id === named)) return { speakers: [named ?? ''] };
    if (mayReturnFloor && namesPerson(answer)) return { speakers: [] };
  }
  return inOrder(problems.failure('moderator-undecided'));
}

export interface ModeratorOptions {
  /** The model and backend that pick. By default, the conversation's. */
  model?: string;
  backend?: string;
  /** Lets an agent speak twice in a row. */
  allowRepeats?: boolean;
}

/** Register the result to replace the built-in `moderated` mode with one that has these options. */
export function moderatedMode({ allowRepeats = false, ...backend }: ModeratorOptions = {}): ChatModeHandler {
  return {
    name: 'moderated',
    label: 'Moderated',
    description: 'A model picks who speaks next.',
    settings: { allowRepeats },
    handleConversationProgression: rotate,
    planTurn: (context) => pickSpeaker(context, backend),
  };
}
