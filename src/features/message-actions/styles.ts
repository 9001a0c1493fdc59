import { css } from 'lit';

export const styles = css`
  article:has(> .marks > .copied) {
    position: relative;
  }
  .marks > .copied {
    position: absolute;
    inset-inline-end: 2.6em;
    top: 0.2em;
    margin: 0;
    padding: 0 0.4em;
    border-radius: 0.4em;
    background: var(--_background);
    white-space: nowrap;
  }
  .user .copied {
    inset-inline-end: 0;
    top: -1em;
  }
`;
