import { css } from 'lit';

export const dockStyles = css`
  .dock {
    position: relative;
    container-type: inline-size;
    contain-intrinsic-inline-size: 24em;
    padding: 0 0.9em 0.85em;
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
  .notices span,
  #hint {
    flex: 1;
    min-width: 0;
  }
  .composer {
    position: relative;
    padding: 0.55em;
    padding-inline-start: 0.8em;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 1.2);
  }
  .composer:has(textarea:focus) {
    border-color: var(--_accent);
    outline: 1px solid var(--_accent);
  }
  .field {
    position: relative;
    margin-bottom: 0.3em;
    font-size: max(1em, 16px);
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
  [part='add'] {
    margin-inline-start: -0.4em;
    padding-inline: 0.4em;
    border-width: 0;
  }
  .stop::before {
    display: inline-block;
    margin-inline-end: 0.15em;
    border: 0.3em solid;
    content: '';
  }
  .footer,
  .facts {
    display: flex;
    align-items: center;
    gap: 0 1.1em;
  }
  .footer {
    gap: 0.5em;
    /* Takes the place of the dock's padding, which is for a page that hides the footer. */
    margin-bottom: -1em;
    padding: 0.3em;
  }
  .facts {
    flex: 1;
    flex-wrap: wrap;
    white-space: nowrap;
  }
  .facts > :empty {
    display: none;
  }
  .save {
    margin-inline-start: auto;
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
  @container (width < 23em) {
    #hint {
      flex: 0 0 100%;
      order: -1;
    }
    [part='add'] {
      margin-inline-end: auto;
    }
  }
`;
