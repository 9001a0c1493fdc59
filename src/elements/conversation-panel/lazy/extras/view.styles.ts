import { css } from 'lit';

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
    word-break: keep-all;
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
