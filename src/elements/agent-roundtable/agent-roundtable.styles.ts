import { css } from 'lit';

export const styles = css`
  .frame {
    display: flex;
    flex-direction: column;
    height: 100%;
    min-height: inherit;
    max-height: inherit;
    container-type: inline-size;
    contain-intrinsic-size: 44em;
    overflow: hidden;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
  }
  /* The host's height where the page sets one, and otherwise a size that does not grow with the thread. */
  .frame > div {
    flex: 1 1 38em;
    min-height: 0;
    display: flex;
    flex-direction: column;
  }
  .frame > .grows {
    flex-basis: auto;
  }
  .panel.grows {
    flex-basis: auto;
    height: auto;
  }
  :host([view='transcript' i]) {
    color: var(--roundtable-text, inherit);
    font-size: inherit;
  }
  .transcript {
    overflow: visible;
    border: 0;
    background: none;
  }
  @media print {
    .transcript,
    .transcript > div {
      display: block;
      height: auto;
      max-height: none;
    }
  }
  .header {
    /* Its own layer, which is not painted again with the thread. */
    isolation: isolate;
    display: flex;
    gap: 0.5em;
    align-items: start;
    padding: 0.6em 0.7em;
    border-bottom: 1px solid var(--_border);
  }
  .list {
    flex: 1;
    min-width: 0;
  }
  .selector {
    max-width: 40%;
    margin: 3px;
  }
  .panel {
    flex: 1;
    min-height: 0;
  }
  @container (width < 28em) {
    .header {
      display: block;
      padding: 0.5em 0.5em 0.1em;
    }
    .selector {
      max-width: 100%;
      margin: 0;
    }
    .selector::part(mode) {
      min-height: 0;
      padding: 0.15em 0.5em;
      border-color: transparent;
    }
  }
`;
