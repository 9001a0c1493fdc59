import { css, html, nothing, type TemplateResult } from 'lit';
import { MAX_RATING_COMMENT, ratingOf, type Message, type Rating } from '../../core/index.js';
import {
  fire,
  renderIcon,
  reopenIfRefused,
  singleClick,
  type ConversationPanel,
  type RatingEvent,
} from '../../elements/index.js';
import type { Extension, Panel } from '../../setup/index.js';
import { strings } from './strings.js';

const THUMB =
  'M7.5 10.5l4-7a2.2 2.2 0 0 1 2.3 2.6L13.2 9.5h5a2 2 0 0 1 2 2.4l-1.3 6.5a2 2 0 0 1-2 1.6H7.5zM7.5 10.5h-4V20h4';

/** Thumbs under each reply, and a comment to go with one, where the page sets `feedback`. */
export const ratings: Extension = {
  name: 'ratings',
  styles: css`
    [part~='rate-down'] .glyph {
      rotate: 180deg;
    }
    .thumb[aria-pressed='true'] .glyph {
      fill: currentColor;
    }
    .tools .comment {
      min-height: 24px;
      padding: 0 0.45em;
      font-size: 0.85em;
    }
  `,
  views: { messageTools: (panel, { message }) => renderRating(message, panel) },
};

function renderRating(message: Message, panel: Panel): unknown {
  const { store, host, attempt, t } = panel;
  if (!(host as ConversationPanel).feedback || store.$refusals.get().annotate) return undefined;
  const { rating, comment } = ratingOf(message);
  const thumb = (side: Rating): TemplateResult =>
    html`<button
      class="icon quiet thumb"
      part="message-tool rate-${side}"
      aria-label=${t(strings[side])}
      title=${t(strings[side])}
      aria-pressed=${rating === side}
      @click=${singleClick(() => attempt(() => rate(panel, message, rating === side ? null : side)))}
    >
      ${renderIcon(THUMB)}
    </button>`;
  const commenting = (side: Rating): TemplateResult =>
    html`<button
      class="comment quiet"
      part="rating-comment"
      @click=${() => askForComment(panel, message, side, comment)}
    >
      ${t(comment ? strings.editComment : strings.addComment)}
    </button>`;
  return html`${thumb('up')}${thumb('down')}${rating ? commenting(rating) : nothing}`;
}

/** A comment goes with its rating: praise would read as a complaint under the other thumb. */
async function rate({ store, host }: Panel, message: Message, rating: Rating | null, comment?: string): Promise<void> {
  await store.annotate(message.id, { rating, ratingComment: comment ?? null });
  const rated = store.$messages.get().findLast(({ id }) => id === message.id) ?? message;
  const detail: RatingEvent = { rating, comment, message: rated };
  fire(host, 'rating', detail);
}

function askForComment(panel: Panel, message: Message, rating: Rating, text = '', problem?: unknown): void {
  const { t } = panel;
  panel.openDialog({
    title: t(strings.commentTitle),
    problem,
    content: html`<textarea
      name="comment"
      rows="4"
      dir="auto"
      maxlength=${MAX_RATING_COMMENT}
      aria-label=${t(strings.commentTitle)}
      .value=${text}
    ></textarea>`,
    confirmLabel: t(strings.save),
    confirm(field) {
      const typed = field('comment');
      const saving = rate(panel, message, rating, typed || undefined);
      reopenIfRefused(panel, saving, (error) => askForComment(panel, message, rating, typed, error));
    },
  });
}
