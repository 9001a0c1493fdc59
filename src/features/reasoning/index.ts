import { renderFold } from '../../elements/index.js';
import type { Extension } from '../../setup/index.js';
import { strings } from './strings.js';

/** What a model thought before it answered, folded. */
export const reasoning: Extension = {
  name: 'reasoning',
  shownIn: ['full'],
  views: {
    reasoning({ t }, { part: { text, seconds }, growing }) {
      const finished =
        seconds === undefined ? t(strings.reasoning) : t(strings.reasonedFor, Math.max(1, Math.round(seconds)));
      return renderFold(growing ? t(strings.reasoningNow) : finished, text, 'reasoning');
    },
  },
};
