import { css } from 'lit';

export const styles = css`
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
`;
