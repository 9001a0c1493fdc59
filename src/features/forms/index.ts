import { OnDemand } from '../../loading/index.js';
import type { Extension } from '../../setup/index.js';

const form = new OnDemand(() => import('./form/index.js'));

/** The form for a question that a tool or a backend asks. */
export const forms: Extension = {
  name: 'forms',
  shownIn: ['full', 'simple'],
  views: {
    tool(panel, { part, message }) {
      if (!part.form || message.status !== 'streaming') return undefined;
      return form.need(() => panel.redrawMessage(message.id))?.renderForm(part, message, panel);
    },
  },
};
