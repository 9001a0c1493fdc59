import { enabling } from '../intent.js';
import { unmutedOf } from '../order.js';
import type { Agent } from '../types/index.js';
import { askedIn } from './asking.js';
import type { ChatModeHandler, RunProgress } from './mode.js';
import { rotate } from './round-robin.js';

/** An agent that has not had a word while the others could each have had two. */
function shutOut(unmuted: readonly Agent[], speakerIds: readonly string[]): string | undefined {
  const span = 2 * (unmuted.length - 1);
  const latest = new Set(speakerIds.slice(-span));
  return speakerIds.length < span ? undefined : unmuted.find(({ id }) => !latest.has(id))?.id;
}

/** Those who have not spoken in a run, once they need all the turns that it has left. */
function owedATurn(unmuted: readonly Agent[], speakerIds: readonly string[], run?: RunProgress): Agent[] {
  if (!run?.turnsTaken) return [];
  const heard = new Set(speakerIds.slice(-run.turnsTaken));
  const unheard = unmuted.filter(({ id }) => !heard.has(id));
  return unheard.length === run.turnsLeft ? unheard : [];
}

export const handoff: ChatModeHandler = {
  name: 'handoff',
  label: 'Handoff',
  description: 'Whoever the last speaker addressed goes next.',
  readsReplies: true,
  instructions:
    'To choose who speaks after you, end your reply with a question to them that begins with @ and their name.',
  handleConversationProgression(agents, { reply, speakerIds, run }) {
    if (!reply) return rotate(agents);
    const unmuted = unmutedOf(agents);
    const others = unmuted.filter((agent) => agent.id !== reply.agentId);
    const owed = owedATurn(unmuted, speakerIds, run);
    const next =
      askedIn(reply.text, owed) ?? owed[0]?.id ?? shutOut(unmuted, speakerIds) ?? askedIn(reply.text, others);
    return next ? enabling(next) : rotate(agents);
  },
};
