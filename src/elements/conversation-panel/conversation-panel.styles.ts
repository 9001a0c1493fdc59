import { css } from 'lit';

export const styles = css`
  :host {
    position: relative;
    display: flex;
    flex-direction: column;
    min-height: 0;
    /* With very large text the composer alone may not fit. */
    overflow: hidden auto;
    background: var(--_background);
  }
  /* It reads as part of the page's own text. */
  :host([view='transcript' i]) {
    --_text: var(--roundtable-text, currentColor);
    background: var(--roundtable-background, none);
    font-size: var(--roundtable-font-size, inherit);
  }
  small,
  .note,
  .round,
  .footer {
    color: var(--_muted);
    font-size: 0.85em;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4em;
  }
  .alert {
    margin-top: 0.4em;
    padding: 0.55em 0.8em;
    border: 1px solid var(--_border);
    border-inline-start: 3px solid var(--_danger);
    border-radius: calc(var(--_radius) * 0.7);
    font-size: 0.93em;
    overflow-wrap: anywhere;
  }

  .frame {
    position: relative;
    flex: 1 1 24em;
    min-height: 3em;
  }
  /* Out of the flow it is a root of layout, so that a token lays out nothing around it. */
  .thread {
    position: absolute;
    inset: 0;
    /* What takes the focus stays clear of the buttons that float over it. */
    scroll-padding-bottom: min(3.5em, 40%);
    overflow: hidden auto;
    overflow-anchor: none;
    contain: strict;
    outline-offset: -2px;
    scrollbar-gutter: stable;
    scrollbar-width: thin;
    background: var(--_background);
  }
  .grows {
    display: flex;
    flex: 1 1 auto;
    flex-direction: column;
    min-height: 0;
  }
  .grows .thread {
    position: relative;
    contain: none;
    isolation: isolate;
    scrollbar-gutter: auto;
  }
  .transcript .thread {
    background: var(--roundtable-background, none);
  }
  .transcript .page {
    padding: 0;
  }
  @media print {
    :host,
    .grows,
    .grows .thread {
      display: block;
      overflow: visible;
    }
    .grows article {
      orphans: 3;
    }
    article > header,
    .round {
      break-after: avoid;
    }
    .avatar {
      print-color-adjust: exact;
    }
    .transcript pre {
      white-space: pre-wrap;
    }
  }
  .page,
  .dock {
    width: 100%;
    max-width: var(--roundtable-max-width, 56em);
    margin: 0 auto;
  }
  .page {
    padding: 0.6em 1.1em;
    overflow-wrap: anywhere;
  }
  .empty {
    padding: 4em 0 1em;
    color: var(--_muted);
    text-align: center;
  }
  .empty b {
    display: block;
    color: var(--_text);
    font-size: 1.15em;
    font-weight: 600;
  }
  .pick {
    justify-content: center;
    padding: 1em 0;
    color: var(--_muted);
    text-align: center;
  }
  .pick button {
    color: var(--_text);
  }
  .more {
    flex: none;
    width: 30px;
    height: 26px;
    padding: 0;
    font-size: inherit;
  }
  .glyph {
    flex: none;
    width: 1.3em;
    height: 1.3em;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.8;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .bypass {
    position: absolute;
    z-index: 1;
    margin: 0.4em;
  }
  .bypass:not(:focus) {
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
`;
