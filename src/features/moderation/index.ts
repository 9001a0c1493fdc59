import { css, html } from 'lit';
import type { Extension, Panel } from '../../setup/index.js';
import { strings } from './strings.js';

/** Says what a mode that chooses the speakers, such as a moderator, is doing. */
export const moderation: Extension = {
  name: 'moderation',
  shownIn: ['full'],
  styles: css`
    .moderation {
      margin: 0.6em 0;
      text-align: center;
    }
  `,
  views: {
    threadEnd: (panel) => {
      const line = describeFloor(panel);
      return line && html`<p class="moderation note" part="note">${line}</p>`;
    },
  },
};

function describeFloor({ store, read, t, explain }: Panel): string | undefined {
  const { choosing, fallback, handedBack } = read(store.$floor);
  if (choosing) return t(strings.choosing);
  if (fallback) return `${t(strings.fallback)} ${explain(fallback)}`;
  // The end of a run says so itself.
  return handedBack && !read(store.$run)?.reason ? t(strings.handedBack) : undefined;
}
