import { css } from 'lit';

export const styles = css`
  :host {
    display: contents;
    --_gap: var(--roundtable-launcher-gap, 1.25em);
    --_size: 3.75em;
  }
  .launcher,
  dialog {
    position: fixed;
    z-index: var(--roundtable-launcher-z-index, 1000);
    inset: auto;
    inset-inline-end: var(--_gap);
    margin: 0;
    padding: 0;
    box-shadow: 0 6px 28px rgb(0 0 0 / 0.22);
  }
  .launcher {
    display: grid;
    bottom: var(--_gap);
    place-content: center;
    width: var(--_size);
    height: var(--_size);
    border-radius: 50%;
    font-size: 1em;
  }
  .launcher:focus-visible {
    outline-offset: 3px;
  }
  svg {
    display: block;
    width: 1.75em;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .bubble,
  [aria-expanded='true'] .chevron {
    display: inline;
  }
  .chevron,
  [aria-expanded='true'] .bubble {
    display: none;
  }
  .unread {
    position: absolute;
    top: -0.3em;
    inset-inline-end: -0.3em;
    min-width: 1.8em;
    padding: 0 0.35em;
    border: 2px solid var(--_background);
    border-radius: 1em;
    background: var(--_danger);
    color: var(--_background);
    font-size: 0.85em;
  }
  dialog {
    bottom: calc(var(--_gap) + var(--_size) + 0.75em);
    width: 26.5em;
    max-width: calc(100vw - 2 * var(--_gap));
    height: 42em;
    max-height: calc(100dvh - 2 * var(--_gap) - var(--_size) - 0.75em);
    overflow: hidden;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 1.3);
    background: var(--_background);
    color: inherit;
  }
  dialog[open] {
    display: flex;
    flex-direction: column;
  }
  /* The page may size the window by its part, which must not shrink it here. */
  dialog:modal {
    inset: var(--_visible-top) 0 auto !important;
    width: auto !important;
    max-width: none !important;
    height: var(--_visible-height) !important;
    max-height: none !important;
    padding: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom) env(safe-area-inset-left);
    border: 0;
    border-radius: 0;
  }
  dialog::backdrop {
    background: var(--_background);
  }
  .title-bar {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.5em;
    padding: 0.35em 0.4em 0;
    padding-inline-start: 1em;
    font-weight: 600;
  }
  .title-bar button {
    padding: 0.45em;
    outline-offset: -2px;
  }
  .title-bar svg {
    width: 1.35em;
  }
  .content {
    flex: 1;
    min-height: 0;
  }
  /* The page behind holds still when the thread is scrolled past an end. */
  dialog,
  ::part(thread) {
    overscroll-behavior: contain;
  }
  .content .frame {
    border: 0;
    border-radius: 0;
  }
  .content > slot {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  .content ::slotted(:last-child) {
    flex: 1;
    min-height: 0;
  }
  @media (prefers-reduced-motion: no-preference) {
    dialog[open]:not(:modal) {
      animation: rise 0.16s ease-out;
    }
  }
  @keyframes rise {
    from {
      translate: 0 0.75em;
    }
  }
  @media print {
    .launcher {
      display: none;
    }
  }
`;
