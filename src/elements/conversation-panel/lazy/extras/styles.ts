import { css } from 'lit';

export const composerStyles = css`
  [part='composer-box'] {
    position: relative;
  }
  [data-drop]::after {
    position: absolute;
    inset: -1px;
    display: grid;
    place-content: center;
    border: 2px dashed var(--_accent);
    border-radius: inherit;
    background: var(--_background);
    color: var(--_accent);
    content: attr(data-drop);
    pointer-events: none;
  }
  .tray .files {
    max-height: min(14em, 30vh);
    margin-top: 0;
    overflow: auto;
  }
  .tray li,
  .whispering,
  .refusals {
    display: flex;
    align-items: center;
  }
  .tray li > :first-child {
    flex: 1;
    min-width: 0;
  }
  .tray .files .file {
    display: flex;
    align-items: center;
    gap: 0.5em;
  }
  .tray .files canvas {
    flex: none;
    width: 2.4em;
    height: 2.4em;
    margin: 0;
    object-fit: cover;
  }
  .cross {
    flex: none;
    width: 26px;
    height: 26px;
    padding: 0;
    font-size: 1.15em;
    line-height: 1;
  }
  .whispering {
    width: fit-content;
    margin-bottom: 0.3em;
    padding-inline-start: 0.7em;
    border: 1px dashed;
    border-radius: 1em;
    color: var(--_accent);
    font-size: 0.9em;
    overflow-wrap: anywhere;
  }
  .refusals,
  .held .gone {
    color: var(--_danger);
  }
  .refusals div {
    flex: 1;
    max-height: 9em;
    overflow: auto;
    font-size: 0.9em;
    overflow-wrap: anywhere;
  }
  .refusals p {
    margin: 0 0 0.3em;
  }

  #mentions {
    position: absolute;
    bottom: calc(100% + 0.4em);
    z-index: 1;
    min-width: 12em;
    max-width: calc(100% - 1.6em);
    overflow: auto;
    margin: 0;
    padding: 0.3em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    box-shadow: 0 6px 24px #0003;
  }
  #mentions li {
    display: flex;
    align-items: center;
    gap: 0.55em;
    padding: 0.25em 0.5em;
    border-radius: calc(var(--_radius) * 0.7);
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  #mentions :is(li:hover, [aria-selected='true']) {
    background: var(--_surface);
  }
  #mentions [aria-selected='true'] {
    outline: 1px solid var(--_accent);
  }
`;

export const runStyles = css`
  .run-bar {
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
  .run-bar > span {
    flex: 1 1 8em;
  }
  .run-bar b {
    margin-inline-end: 0.3em;
  }
  .run-end {
    margin: 0.6em 0;
    color: var(--_muted);
    font-size: 0.9em;
    text-align: center;
  }
  :is(.run-bar, .plot) progress {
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
    :is(.run-bar, .plot) progress {
      --_agent: Highlight;
      outline: 1px solid CanvasText;
      background: Canvas;
      forced-color-adjust: none;
    }
  }
`;

export const viewStyles = css`
  article:has(> .copied) {
    position: relative;
  }
  .copied {
    position: absolute;
    inset-inline-end: 2.6em;
    top: 0.2em;
    padding: 0 0.4em;
    border-radius: 0.4em;
    background: var(--_background);
    white-space: nowrap;
  }
  .user .copied {
    inset-inline-end: 0;
    top: -1em;
  }
  dialog:has(.reading, textarea) {
    width: 40em;
  }
  dialog .pairs {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: inherit;
  }
  dialog .choices {
    max-height: 40vh;
    overflow: auto;
  }
  dialog .choice {
    display: flex;
    align-items: center;
    gap: 0.6em;
    padding: 0.35em 0.2em;
  }
  .choice input {
    width: 1.1em;
    height: 1.1em;
    accent-color: var(--_accent);
  }
  .reading {
    max-height: 65vh;
    overflow: auto;
    outline-offset: 3px;
    scrollbar-width: thin;
  }
  .reading :is(h3, caption) {
    margin: 0.8em 0 0.3em;
    font-size: 1em;
    font-weight: 700;
    text-align: start;
  }
  .reading > h3:first-child,
  .reading > :first-child caption {
    margin-top: 0;
  }
  .seen {
    margin: 0.4em 0;
    padding: 0.5em 0.7em;
    border-radius: calc(var(--_radius) * 0.7);
    background: var(--_surface);
    font-size: 0.93em;
    overflow-wrap: anywhere;
  }
  .figures {
    width: 100%;
    margin-bottom: 0.4em;
    border-collapse: collapse;
    font-size: 0.93em;
    font-variant-numeric: tabular-nums;
  }
  .figures :is(th, td) {
    padding: 0.3em 0;
    padding-inline-start: 0.7em;
    border-bottom: 1px solid var(--_border);
    text-align: start;
  }
  .figures th:first-child {
    padding-inline-start: 0;
  }
  .figures thead th {
    color: var(--_muted);
    font-size: 0.9em;
    font-weight: 400;
    vertical-align: bottom;
  }
  .figures td:has(progress) {
    width: 36%;
  }
  .plot {
    display: flex;
    align-items: center;
    gap: 0.5em;
  }
  .figures .plot progress {
    flex: 1;
    width: 0;
    min-width: 1.5em;
    height: 8px;
  }
  .figures + small {
    display: block;
  }
  .plot span {
    min-width: 2.6em;
  }
  /* A dialog is as wide as the window allows, and a cost that is cut short would read as $0.00. */
  @media (width < 28em) {
    dialog:has(.figures) {
      padding-inline: 0.7em;
    }
    .figures {
      font-size: 0.85em;
    }
    .figures :is(th, td) {
      padding-inline-start: 0.5em;
    }
    .figures .plot {
      flex-wrap: wrap;
      gap: 0.1em;
    }
    .figures .plot progress {
      flex-basis: 100%;
    }
  }
`;
