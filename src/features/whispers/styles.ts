import { css } from 'lit';

export const styles = css`
  .whispering {
    display: flex;
    align-items: center;
    width: fit-content;
    margin-bottom: 0.3em;
    padding-inline-start: 0.7em;
    border: 1px dashed;
    border-radius: 1em;
    color: var(--_accent);
    font-size: 0.9em;
    overflow-wrap: anywhere;
  }
  .whispering .choose {
    padding: 0;
    color: inherit;
    font: inherit;
    text-decoration: underline;
  }
  .mark[data-mark='whisper'] {
    border-style: dashed;
  }
  .waiting .gone {
    color: var(--_danger);
  }
  dialog .choices {
    max-height: 40vh;
    overflow: auto;
  }
  .choices > .choice {
    padding: 0.35em 0.2em;
  }
`;
