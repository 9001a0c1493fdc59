import { OnDemand } from '../../loading/index.js';
import type { Extension } from '../../setup/index.js';
import { strings } from './strings.js';

const history = new OnDemand(() => import('./history/index.js'));

/** Shows what an agent was given for a reply. */
export const briefing: Extension = {
  name: 'briefing',
  shownIn: ['full'],
  messageActions(panel, message) {
    const run = async (): Promise<void> => (await history.require()).showBriefing(message, panel);
    return message.briefing ? [{ label: panel.t(strings.saw, message.name), run }] : [];
  },
};
