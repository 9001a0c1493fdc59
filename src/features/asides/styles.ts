import { css } from 'lit';

export const styles = css`
  .aside {
    display: flex;
    flex-basis: 100%;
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
