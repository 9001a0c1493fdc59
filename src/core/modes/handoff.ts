import { enabling } from '../intent.js';
import { mentionedIds } from '../mentions.js';
import type { ChatModeHandler } from './mode.js';
import { rotate } from './round-robin.js';

/** A sentence that opens with "Birch," or closes with ", Birch?" addresses Birch as "@Birch" does. */
const SPOKEN_ADDRESS = /(?<=^|[.!?]\s|[。！？])(?=[^\n,.!?]{1,40}[,，、])|(?<=,\s)(?=[^\n,.!?]{1,40}[.!?])/gm;

export const handoff: ChatModeHandler = {
  name: 'handoff',
  label: 'Handoff',
  description: 'Whoever the last speaker addressed goes next.',
  handleConversationProgression(agents, { reply }) {
    const others = agents.filter((agent) => !agent.muted && agent.id !== reply?.agentId);
    const text = reply && !reply.audience ? reply.text : '';
    const addressed =
      mentionedIds(text, others).at(-1) ??
      mentionedIds(text.replace(SPOKEN_ADDRESS, '@'), others, /^[,，、.!?]/).at(-1);
    return addressed ? enabling(addressed) : rotate(agents);
  },
};
