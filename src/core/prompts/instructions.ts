import type { SeenMessage, Turn } from '../adapter.js';
import type { Agent } from '../types/index.js';

/** `roles`: each agent's prompt starts with its own instructions. `shared`: all prompts have the same start. */
export type PromptLayout = 'roles' | 'shared';

export const PROMPT_LAYOUTS: readonly PromptLayout[] = ['roles', 'shared'];

export interface Scene {
  agents: readonly Agent[];
  /** What the agent is sent. The people in the conversation are those who wrote these. */
  messages: readonly SeenMessage[];
  sharedInstructions?: string;
  modeInstructions?: string;
  /** Names the person until someone has written. */
  userName?: string;
  layout?: PromptLayout;
}

/** In the order of their first messages, so that the list stays as it is whoever wrote last. */
function peopleIn({ messages, userName, layout }: Scene): string[] {
  const written = messages.filter((message) => message.role === 'user' && !(message.private && layout === 'shared'));
  return written.length > 0 ? [...new Set(written.map(({ name }) => name))] : [userName || 'User'];
}

/** A line for each agent that has a description. */
export function descriptionsOf(agents: readonly Agent[]): string[] {
  return agents.flatMap(({ name, description }) =>
    description ? `- ${name}: ${description.replace(/\s+/g, ' ')}` : [],
  );
}

const paragraphs = (...texts: string[]): string => texts.filter((text) => text.trim()).join('\n\n');

/** The system prompt, and what follows the messages. Of the others they hold only the names and descriptions. */
export function instructionsFor(agent: Agent, scene: Scene): Pick<Turn, 'instructions' | 'closing'> {
  const { agents, sharedInstructions = '', modeInstructions = '', layout } = scene;
  const ownVoice = 'Write only your own reply, without your name in front.';
  const described = (setting: string): string => [setting, ...descriptionsOf(agents)].join('\n');
  if (layout === 'shared') {
    const everyone = [...peopleIn(scene), ...agents.map(({ name }) => name)];
    const setting =
      `This is a conversation between ${everyone.join(', ')}. Each message begins with its writer's name. ` +
      'After the last one you are told which of them you are, and how to answer.';
    return {
      instructions: paragraphs(sharedInstructions, described(setting), modeInstructions),
      closing: paragraphs(agent.instructions, `You are ${agent.name}. ${ownVoice}`),
    };
  }
  const others = [...peopleIn(scene), ...agents.filter(({ id }) => id !== agent.id).map(({ name }) => name)];
  const setting =
    `You are ${agent.name}, in a conversation with ${others.join(', ')}. ` +
    `Their messages begin with their names. ${ownVoice}`;
  return { instructions: paragraphs(sharedInstructions, agent.instructions, described(setting), modeInstructions) };
}
