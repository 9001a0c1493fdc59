import { css } from 'lit';

export const styles = css`
  :host {
    container-type: inline-size;
    /* A container has no width of its own, as in a flex row. */
    contain-intrinsic-inline-size: 32em;
  }
  .bar {
    display: flex;
    align-items: start;
  }
  .chips {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    gap: 0.4em;
    max-height: var(--roundtable-list-height, 7.1em);
    padding: 3px;
    overflow: auto;
    scrollbar-width: thin;
  }
  .chip {
    position: relative;
    display: flex;
    flex: none;
    max-width: 100%;
    height: 2.4em;
    border: 1px solid var(--_border);
    border-radius: 2em;
    background: var(--_background);
    user-select: none;
  }
  .chip button {
    border: 0;
    border-radius: 2em;
    background: none;
    font-size: 1em;
  }
  .chip:hover {
    background: var(--_surface);
  }
  .toggle {
    display: flex;
    gap: 0.45em;
    align-items: center;
    min-width: 0;
    padding: 0;
    padding-inline-start: 0.25em;
    opacity: 1;
    white-space: nowrap;
  }
  .name,
  .status {
    max-width: 12em;
    overflow: hidden;
    font-size: 0.93em;
    text-overflow: ellipsis;
  }
  .status {
    color: var(--_muted);
    font-size: 0.85em;
    font-weight: 400;
  }
  [data-status=''] .status {
    display: none;
  }
  .chip:is([data-status='thinking'], [data-status='speaking'], [data-status='picked'], [data-status='next']) {
    border-color: var(--_agent);
    background: color-mix(in srgb, var(--_agent) 9%, var(--_background));
  }
  .chip[data-status='failed'] {
    border-color: var(--_danger);
  }
  [data-status='failed'] .status {
    color: var(--_danger);
  }
  .chip[data-status='muted'] {
    border-style: dashed;
    color: var(--_muted);
  }
  [data-status='muted'] .avatar {
    background: var(--_surface);
    color: inherit;
  }
  .more {
    display: grid;
    flex: none;
    place-content: center;
    width: max(1.6em, 24px);
    padding: 0;
    color: var(--_muted);
    /* On a touch screen it is the handle to drag by. */
    touch-action: none;
  }
  .more::before {
    box-shadow:
      0 -5px,
      0 5px;
  }
  .add {
    flex: none;
    width: 2.25em;
    height: 2.25em;
    margin: 3px;
    padding: 0;
    border-radius: 50%;
    color: var(--_muted);
    font-size: max(1em, 16px);
    font-weight: 400;
  }
  .none {
    margin: 0.65em 0.4em;
    color: var(--_muted);
  }
  @container (width < 26em) {
    .chips {
      flex-wrap: nowrap;
    }
    .chip:is([data-status=''], [data-status='muted']):not(:has([tabindex='0'])) {
      .toggle {
        padding-inline-end: 0.25em;
      }
      .name,
      .status {
        position: absolute;
        width: 1px;
        overflow: hidden;
        clip-path: inset(50%);
      }
      .more {
        display: none;
      }
    }
  }
`;
