import { css } from 'lit';

export const dockStyles = css`
  .dock {
    position: relative;
    /* Its own layer, which is not painted again with the thread. */
    isolation: isolate;
    container-type: inline-size;
    contain-intrinsic-inline-size: 24em;
    padding: 0 0.75em 0.7em;
  }
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4em;
    margin-bottom: 0.5em;
    padding: 0.4em 0.55em 0.5em 0.8em;
    border-radius: var(--_radius);
    background: var(--_surface);
    font-size: 0.93em;
  }
  .bar > span {
    flex: 1 1 8em;
  }
  .bar b {
    margin-inline-end: 0.3em;
  }
  :is(.bar, .plot) progress {
    width: 100%;
    height: 4px;
    overflow: hidden;
    border: 0;
    border-radius: 4px;
    background: var(--_border);
    appearance: none;
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: var(--_agent, var(--_accent));
  }
  progress::-moz-progress-bar {
    background: var(--_agent, var(--_accent));
  }
  @media (forced-colors) {
    :is(.bar, .plot) progress {
      --_agent: Highlight;
      outline: 1px solid CanvasText;
      background: Canvas;
      forced-color-adjust: none;
    }
  }
  .notices .alert {
    margin: 0 0 0.5em;
    padding-block: 0.25em;
  }
  .notices span {
    flex: 1;
    min-width: 0;
  }
  .composer {
    position: relative;
    padding: 0.35em;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 2);
  }
  .tray {
    padding-inline: 0.45em;
  }
  .line {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    justify-content: end;
    gap: 0.3em;
  }
  .line > button {
    display: flex;
    align-items: center;
    justify-content: center;
    min-height: 2.45em;
    border-radius: calc(var(--_radius) * 1.6);
  }
  ::slotted([slot='composer-tool']) {
    align-self: center;
  }
  .round-button {
    width: 2.45em;
    padding: 0;
  }
  .stop .glyph {
    fill: currentColor;
  }
  .run-menu {
    gap: 0.45em;
    font-weight: 400;
  }
  :is(.run-menu, .next-turn) .glyph {
    display: none;
  }
  :is(.run-menu, .next-turn):dir(rtl) .glyph {
    scale: -1 1;
  }
  .run-menu::after {
    margin-top: -0.2em;
    padding: 0.16em;
    border: solid;
    border-width: 0 1.5px 1.5px 0;
    rotate: 45deg;
    content: '';
  }
  .composer:has(textarea:focus) {
    border-color: var(--_accent);
    outline: 1px solid var(--_accent);
  }
  .field {
    position: relative;
    flex: 1 1 5em;
    align-self: center;
    min-width: 0;
    margin-block: 0.2em;
    font-size: max(1em, 16px);
  }
  .field:first-child {
    margin-inline-start: 0.6em;
  }
  .field textarea:placeholder-shown {
    overflow: hidden;
    white-space: nowrap;
  }
  /* An unseen copy of the text gives the field its height. */
  .field::after {
    display: block;
    max-height: min(12em, 30vh);
    overflow: hidden;
    content: attr(data-text) ' ';
    white-space: pre-wrap;
    overflow-wrap: break-word;
    visibility: hidden;
  }
  .field textarea {
    position: absolute;
    width: 100%;
    height: 100%;
    padding: 0;
    border: 0;
    border-radius: 0;
    outline: 0;
    background: none;
    resize: none;
    scrollbar-width: thin;
  }
  .status,
  .footer,
  .facts {
    display: flex;
    align-items: center;
    gap: 0 0.9em;
  }
  .status {
    flex-wrap: wrap;
    padding-inline: 0.9em 0.4em;
  }
  .footer {
    gap: 0.5em;
    min-width: 0;
    /* Takes the place of the dock's padding, which is for a page that hides the footer. */
    margin: 0.15em 0 -0.65em;
    margin-inline-start: auto;
  }
  #hint:not(:empty) {
    margin: 0.15em 0 -0.65em;
    padding-block: 0.25em;
  }
  .facts {
    flex-wrap: wrap;
    justify-content: end;
  }
  .facts > :empty {
    display: none;
  }
  .unsaved {
    color: var(--_danger);
  }
  .cross {
    flex: none;
    width: 26px;
    height: 26px;
    padding: 0;
    font-size: 1.15em;
    line-height: 1;
  }
  .latest {
    position: absolute;
    bottom: calc(100% + 0.7em);
    left: 50%;
    translate: -50%;
    border-radius: 2em;
    box-shadow: 0 2px 10px #0003;
    white-space: nowrap;
  }
  /* Where there is no room for their words, icons stand in. The words stay their names. */
  @container (width < 29em) {
    .run-menu,
    .next-turn {
      width: 2.45em;
      padding: 0;
    }
    :is(.run-menu, .next-turn) .glyph {
      display: block;
    }
    :is(.run-menu, .next-turn) span {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
      white-space: nowrap;
    }
    .run-menu::after {
      display: none;
    }
  }
`;
