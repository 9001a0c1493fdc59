import { css, html } from 'lit';
import { transferIn } from '../../core/index.js';
import type { Extension } from '../../setup/index.js';
import { strings } from './strings.js';

/** The line that says who has taken over. Outside the full view, a reply that only transfers is left to that line. */
export const team: Extension = {
  name: 'team',
  styles: css`
    article:has(.only-transfers) {
      display: none;
    }
  `,
  views: {
    divider({ t }, { previous }) {
      const transfer = previous && transferIn(previous);
      return transfer && t(strings.joined, transfer.name);
    },
    messageFooter({ view }, { message }) {
      const hasMore = message.text.trim() || message.parts?.some((part) => part.type === 'data' || 'label' in part);
      const isSilent = view !== 'full' && message.status === 'complete' && transferIn(message) && !hasMore;
      return isSilent ? html`<i class="only-transfers"></i>` : undefined;
    },
  },
};
