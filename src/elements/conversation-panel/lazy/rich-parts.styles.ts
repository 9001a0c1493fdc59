import { css } from 'lit';

export const styles = css`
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
  .aside {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 0.4em;
    margin-top: 0.2em;
  }
  .aside button {
    padding: 0.15em 0.3em;
    color: var(--_accent);
    font-size: 0.9em;
    font-weight: 600;
  }

  .tool {
    margin: 0.4em 0;
    padding: 0.25em 0.7em;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.7);
    font-size: 0.93em;
  }
  .tool[data-state='approval'] {
    border-color: var(--_accent);
  }
  .tool summary {
    padding: 0.15em 0;
    cursor: pointer;
  }
  .tool code {
    font-weight: 600;
  }
  .tool :is(code, pre) {
    font-family: ui-monospace, monospace;
    font-size: 0.9em;
  }
  .tool-state {
    margin-inline-start: 0.4em;
    color: var(--_muted);
  }
  [data-state='failed'] .tool-state {
    color: var(--_danger);
  }
  .tool-error,
  .tool-result {
    margin: 0.1em 0 0.4em;
  }
  .tool .excerpt {
    max-height: 16em;
    margin: 0.1em 0 0.5em;
    padding: 0.5em 0.7em;
    overflow: auto;
    border-radius: calc(var(--_radius) * 0.5);
    background: var(--_surface);
    white-space: pre-wrap;
  }
  .approval {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4em;
    margin: 0.2em 0 0.4em;
  }
  .approval span {
    flex: 1 1 14em;
  }

  .sources {
    margin: 0.4em 0;
    padding-inline-start: 1.7em;
    color: var(--_muted);
    font-size: 0.9em;
    line-height: 1.8;
  }
  .sources a {
    margin-inline-end: 0.3em;
    color: var(--_accent);
  }
  .sources small {
    font-size: 0.93em;
  }

  .marks,
  .versions {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.2em 0.4em;
  }
  .marks {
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
  .mark[data-mark='whisper'] {
    border-style: dashed;
  }
  [part='body']:has(~ .marks [data-mark='excluded']) {
    color: var(--_muted);
  }
  article:has([data-mark='deleted']) > :is(.avatar, .more, header) {
    display: none;
  }
  .versions {
    gap: 0;
  }
  .versions button {
    width: 26px;
    height: 26px;
    padding: 0;
    font-size: 1.2em;
    line-height: 1;
  }
`;
