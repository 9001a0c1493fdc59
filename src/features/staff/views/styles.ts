import { css } from 'lit';

export const styles = css`
  .staff {
    justify-content: center;
    margin-bottom: 0.4em;
    color: var(--_muted);
  }
  .round.handover {
    margin: 1em 0 0;
  }
  .vote-again {
    justify-content: center;
    margin-top: 0.6em;
  }
`;
