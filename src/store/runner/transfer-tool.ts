import { foldName, transferTargets, type Agent, type Json } from '../../core/index.js';
import type { Supplier } from './supplier.js';

function targetOf(input: Json, targets: readonly Agent[]): Agent | undefined {
  const to = String((input as { to?: Json } | null)?.to);
  return targets.find(({ id }) => id === to) ?? targets.find(({ name }) => foldName(name) === foldName(to.trim()));
}

/** In a mode with transfers, lets an agent hand the conversation to a colleague. An aside leaves the turn where it is. */
export const transferTool: Supplier = ({ conversation: { head, mode }, agent, message, thread }) => {
  if (!mode.transfers || head.job?.aside || message.summary || message.audience) return undefined;
  const targets = transferTargets(agent, head.agents, thread);
  if (targets.length === 0) return undefined;
  const colleagues = targets.map(
    ({ id, name, description }) => `- ${id}: ${name}${description ? `. ${description}` : ''}`,
  );
  return {
    tools: [
      {
        name: 'transfer',
        description: `Hands the conversation to a colleague who can help better, and who answers at once.\n${colleagues.join('\n')}`,
        parameters: {
          type: 'object',
          properties: { to: { type: 'string', enum: targets.map(({ id }) => id), description: "The colleague's id." } },
          required: ['to'],
        },
        needsApproval: false,
        shared: true,
        // Models often write the name for the id.
        tidy: (input) => ({ to: targetOf(input, targets)?.id ?? (input as { to?: Json } | null)?.to ?? null }),
        transferOf(input) {
          const target = targetOf(input, targets);
          return target && { agentId: target.id, name: target.name };
        },
        run: (input) => `${targetOf(input, targets)?.name} has taken over.`,
      },
    ],
  };
};
