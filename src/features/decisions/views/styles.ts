import { css } from 'lit';

export const styles = css`
  .decision {
    container: decision / inline-size;
    padding: 0.8em 1em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    overflow-wrap: anywhere;
    break-inside: avoid;
  }
  .decision p {
    margin: 0;
  }
  .choice-made {
    font-size: 1.3em;
    font-weight: 700;
  }
  :is(.choice-made, .option) > bdi {
    font-weight: inherit;
  }
  .tally {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 0.6em;
    margin: 0.6em 0 0;
    padding: 0;
    list-style: none;
  }
  .tally > li {
    position: relative;
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    grid-auto-flow: dense;
    align-items: center;
    row-gap: 0.25em;
  }
  .tally .won > .option {
    font-weight: 600;
  }
  .tally progress {
    --_bar: var(--_muted);
    grid-column: 1 / -1;
    width: 100%;
    height: 0.65em;
    overflow: hidden;
    border: 1px solid transparent;
    border-radius: 1em;
    background: var(--_surface);
    appearance: none;
    print-color-adjust: exact;
  }
  .tally .won progress {
    --_bar: var(--_accent);
  }
  .tally progress::-webkit-progress-bar {
    background: none;
  }
  .tally progress::-webkit-progress-value {
    border-radius: 1em;
    background: var(--_bar);
  }
  .tally progress::-moz-progress-bar {
    border-radius: 1em;
    background: var(--_bar);
  }
  .voters {
    display: flex;
    flex-wrap: wrap;
    grid-column: 1 / -1;
    gap: 0.25em;
    font-size: 0.9em;
  }
  @container decision (min-width: 30em) {
    .tally {
      grid-template-columns: fit-content(30%) minmax(5em, 1fr) fit-content(30%) auto;
      column-gap: 0.9em;
    }
    .tally progress {
      grid-column: 2;
    }
    .voters {
      grid-column: 3;
    }
    .tally small {
      grid-column: 4;
    }
  }
  .minority,
  .decision footer {
    margin-top: 0.7em;
    padding-top: 0.6em;
    border-top: 1px solid var(--_border);
  }
  .minority > bdi {
    color: var(--_agent);
  }
`;
