import { css } from 'lit';

export const styles = css`
  .pick {
    justify-content: center;
    padding: 1em 0;
    color: var(--_muted);
    text-align: center;
  }
  .pick button {
    color: var(--_text);
  }
  meter {
    width: 3.2em;
    height: 0.9em;
    vertical-align: -0.1em;
  }
`;
