import { css } from 'lit';

export const messageStyles = css`
  .row {
    display: flow-root;
    padding: 0.5em 0;
  }
  .rows > .row.closed {
    padding: 0;
  }
  .result > .more {
    z-index: 1;
    margin: 0.4em;
  }
  .round {
    display: flex;
    align-items: center;
    gap: 0.8em;
    margin-bottom: 1em;
    text-align: center;
  }
  .round::before,
  .round::after {
    flex: 1;
    min-width: 1.5em;
    border-top: 1px solid var(--_border);
    content: '';
  }
  .other {
    padding-inline-start: 2.5em;
  }
  article {
    position: relative;
  }
  /* Not floats, after which the browser would lay out every block of a growing reply again. */
  .other > .avatar {
    position: absolute;
    inset-inline-start: 0;
  }
  .other > header {
    padding-inline-end: 2em;
  }
  bdi {
    font-weight: 600;
  }
  header small {
    margin-inline-start: 0.3em;
  }
  .other bdi {
    color: var(--_agent);
  }
  .other.user {
    --_agent: var(--_muted);
  }
  .other.user bdi {
    color: inherit;
  }
  .bubble {
    width: fit-content;
    max-width: 85%;
    padding: 0.55em 0.95em;
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) * 1.2);
    background: var(--_surface);
  }
  .own {
    margin-inline-start: auto;
    border-end-end-radius: calc(var(--_radius) * 0.3);
  }
  .tools {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    margin: 0.1em -0.45em -0.4em;
  }
  .icon {
    display: grid;
    place-content: center;
    width: 30px;
    height: 28px;
    padding: 0;
    font-size: 0.85em;
  }
  .icon:is([aria-pressed='true'], [aria-expanded='true']) {
    color: var(--_accent);
  }
  @media (hover) {
    .row:not(:hover, :focus-within) .more:not([aria-expanded='true']) {
      opacity: 0;
    }
  }
  .plain {
    white-space: pre-wrap;
  }
  .note {
    display: block;
    margin-top: 0.2em;
  }
  .note button {
    font-size: 1.05em;
  }
  article .actions {
    margin-top: 0.4em;
    color: var(--_text);
  }
  /* As layers of their own, the finished blocks of a growing reply are passed over when it is painted. */
  .streaming .markdown :is(p, li, ul, ol, figure) {
    isolation: isolate;
  }
  /* Inline, since a box that moves with each word would count as a layout shift of the page. */
  .streaming .markdown > p:last-child::after,
  .streaming .markdown:empty::after {
    margin-inline-start: 0.3em;
    padding-inline: 0.3em;
    background: radial-gradient(circle 0.3em, var(--_agent) 85%, transparent);
    content: '';
  }
  article > .more {
    position: absolute;
    inset-inline-end: 0;
  }
  .own > .more {
    inset-inline-end: calc(100% + 0.3em);
  }
  .tools > small {
    margin-inline-start: 0.4em;
  }
  .component {
    display: block;
  }
  /* A framework fills it a moment later. Without a height, the thread would go on adding rows to cover the screen. */
  .arriving {
    min-height: 5em;
  }
  .content {
    display: contents;
  }
  .content > .markdown:not(:empty, :last-child) {
    margin-bottom: 0.4em;
  }
  .excluded [part='body'] {
    color: var(--_muted);
  }
  .deleted > :is(.avatar, .more, header) {
    display: none;
  }
  :is(.simple, .transcript) .deleted {
    display: none;
  }
  .marks {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    column-gap: 0.4em;
  }
  .marks:empty {
    display: none;
  }
  .marks > * {
    margin-top: 0.25em;
  }
  .mark {
    padding: 0 0.6em;
    border: 1px solid var(--_border);
    border-radius: 1em;
  }
  .mark:not([data-mark='excluded'], [data-mark='deleted']) {
    border-color: currentColor;
    color: var(--_accent);
  }
  .fold {
    color: var(--_muted);
    font-size: 0.9em;
  }
  .fold summary {
    width: fit-content;
    padding: 0.15em 0;
    cursor: pointer;
  }
  .fold .plain {
    margin: 0.2em 0 0.5em;
    padding-inline-start: 0.9em;
    border-inline-start: 2px solid var(--_border);
  }
  .waiting {
    margin-block: 0.5em;
    border: 1px dashed var(--_border);
  }
  .waiting button {
    padding: 0.15em 0.3em;
    color: var(--_accent);
    font-size: 1em;
    font-weight: 600;
  }
`;
