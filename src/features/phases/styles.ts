import { css } from 'lit';

export const styles = css`
  .round:has(> .phase-fold) {
    margin: 0.3em 0;
    font-size: 0.92em;
    &::before,
    &::after {
      content: none;
    }
  }
  .phase-fold {
    /* It belongs to the first of the answers that stand side by side, and reaches over the others. */
    position: relative;
    z-index: 1;
    display: flex;
    flex: 1;
    align-items: center;
    gap: 0.5em;
    padding: 0.5em 0.8em;
    border-radius: var(--_radius);
    background: none;
    color: var(--_muted);
    font: inherit;
    text-align: start;
    > .glyph {
      flex: none;
      width: 1em;
      height: 1em;
    }
    &:dir(rtl) > .glyph {
      rotate: 180deg;
    }
    &[aria-expanded='true'] > .glyph {
      rotate: 90deg;
    }
  }
  .phase-note {
    margin: 0.6em 0;
    text-align: center;
  }
`;
