import { outputInstruction, unmutedOf, type Turn } from '../../core/index.js';
import { modelFor, type HttpAdapterOptions } from '../options.js';
import { problems } from '../problems.js';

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

/** The body that creates the debate, and who sits where in it. */
export function planDebate(turn: Turn, options: HttpAdapterOptions, rounds: number): { body: object; seats: string[] } {
  const topic = turn.messages.flatMap(({ role, text }) => (role === 'user' ? text : [])).join('\n\n');
  if (!topic.trim()) throw problems.error('debate-needs-topic');
  const agents = unmutedOf(turn.roster ?? []);
  if (agents.length < 2 || agents.length > 4) {
    throw problems.error('debate-agent-count', { count: agents.length });
  }
  const participants = agents.map((agent) => {
    const model = modelFor(agent, options);
    if (!model) throw problems.error('debate-needs-model', { name: agent.name });
    const prompt = [turn.sharedInstructions, agent.instructions, outputInstruction(agent.output)]
      .filter(Boolean)
      .join('\n\n');
    return { name: agent.name, model, system_prompt: prompt || undefined, temperature: agent.temperature };
  });
  return {
    body: { topic, participants, max_rounds: rounds, ...options.body, ...turn.body },
    seats: agents.map(({ id }) => id),
  };
}
