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
`;
