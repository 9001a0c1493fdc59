import { css } from 'lit';

export const styles = css`
  .run-end {
    margin: 0.6em 0;
    color: var(--_muted);
    font-size: 0.9em;
    text-align: center;
  }
  dialog .pairs {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: inherit;
  }
`;
