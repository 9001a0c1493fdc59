import { OwnError, type Turn } from '../../core/index.js';
import { modelFor, type HttpAdapterOptions } from '../shared/options.js';

/** What is stored with the conversation. */
export type DebateState = {
  id: string;
  /** Agent ids in speaking order. Names need not be unique, so speakers are found by their place. */
  seats: string[];
  /** The turns of the whole debate, and how many of them and what cost this conversation has been given. */
  turns: number;
  taken: number;
  cost: number;
  /** Set from the request for a turn until its end. If it is still set at the next one, the server may know better. */
  unsettled?: boolean;
  ended?: boolean;
};

/** The server's view. */
export interface Debate {
  id: string;
  status: string;
  stopped_manually: boolean;
  total_cost: number;
  rounds: {
    responses: {
      participant_name: string;
      participant_index: number;
      model: string;
      content: string;
      tokens_used: number;
    }[];
  }[];
}

export const OVER = 'This debate is over. Clear the conversation to start another.';
export const LOST = 'The server no longer has this debate. Clear the conversation to start another.';

/** Counted here, because the server reports a round too many and calls failed debates completed. */
export function isOver({ ended, taken, turns }: DebateState): boolean {
  return ended === true || taken >= turns;
}

/** The body that creates the debate, and who sits where in it. */
export function planDebate(turn: Turn, options: HttpAdapterOptions, rounds: number): { body: object; seats: string[] } {
  const topic = turn.messages.flatMap(({ role, text }) => (role === 'user' ? text : [])).join('\n\n');
  if (!topic.trim()) throw new OwnError('A debate needs a topic. Send it as the first message.');
  const agents = (turn.roster ?? []).filter(({ muted }) => !muted);
  if (agents.length < 2 || agents.length > 4) {
    throw new OwnError(`A Quorum debate takes 2 to 4 agents, and ${agents.length} are unmuted. Add or mute some.`);
  }
  const participants = agents.map((agent) => {
    const model = modelFor(agent, options);
    if (!model) throw new OwnError(`${agent.name} has no model. Set "model" on the agent or the conversation.`);
    const prompt = [turn.sharedInstructions, agent.instructions].filter(Boolean).join('\n\n');
    return { name: agent.name, model, system_prompt: prompt || undefined, temperature: agent.temperature };
  });
  return { body: { topic, participants, max_rounds: rounds, ...options.body }, seats: agents.map(({ id }) => id) };
}
