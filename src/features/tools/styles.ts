import { css } from 'lit';

export const styles = css`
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
  .tool.bare {
    margin: 0;
    padding: 0;
    border: 0;
    color: var(--_muted);
  }
  .tool .glyph {
    display: inline-block;
    vertical-align: -0.2em;
  }
  .tool dl {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 0.1em 0.8em;
    width: 100%;
    margin: 0;
  }
  .tool dt {
    color: var(--_muted);
  }
  .tool dd {
    margin: 0;
    white-space: pre-wrap;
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
    color: var(--_text);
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
`;
