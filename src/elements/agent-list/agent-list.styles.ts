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
    border-radius: calc(var(--_radius) * 3);
    background: var(--_background);
    user-select: none;
  }
  .chip button {
    border: 0;
    border-radius: calc(var(--_radius) * 3);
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
  .toggle:last-child {
    padding-inline-end: 0.9em;
  }
  .toggle[aria-disabled='true'] {
    cursor: default;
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
  .chip.dragged {
    opacity: 0.45;
    cursor: grabbing;
  }
  .chip[data-drop]::after {
    content: '';
    position: absolute;
    inset-block: 0;
    inset-inline-start: -4px;
    border-left: 3px solid var(--_accent);
  }
  .chip[data-drop='after']::after {
    inset-inline: auto -4px;
  }
  .none {
    margin: 0.65em 0.4em;
    color: var(--_muted);
  }
  /* With a mouse, the menu's button shows at the chip's end when it is wanted, and takes no room of its own. */
  @media (hover) {
    @container (width >= 26em) {
      .toggle {
        padding-inline-end: 1.15em;
      }
      .more {
        position: absolute;
        inset-block: 0;
        inset-inline-end: -3px;
      }
      .chip:not(:hover, :focus-within) .more:not([aria-expanded='true']) {
        opacity: 0;
      }
    }
  }
  @container (width < 26em) {
    /* A line marks each side that has more chips. At the row's ends a cover, which scrolls with it, hides the line. */
    .chips {
      flex-wrap: nowrap;
      --_cover: linear-gradient(var(--_background) 0 0);
      --_line: linear-gradient(var(--_muted) 0 0);
      background:
        var(--_cover) left / 3px 100% no-repeat local,
        var(--_cover) right / 3px 100% no-repeat local,
        var(--_line) left / 1px 55% no-repeat,
        var(--_line) right / 1px 55% no-repeat;
    }
    .chip:last-child {
      margin-inline-end: var(--_slack);
    }
    .chip:is([data-status=''], [data-status='muted']):not(:has(:focus-visible)) {
      .toggle:last-child {
        padding-inline-end: 0.25em;
      }
      .name,
      .status {
        position: absolute;
        width: 1px;
        overflow: hidden;
        clip-path: inset(50%);
      }
    }
  }
`;
