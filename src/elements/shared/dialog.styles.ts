import { css } from 'lit';

export const dialogStyles = css`
  dialog {
    width: 28em;
    max-width: calc(100vw - 24px);
    padding: 1.3em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    color: var(--_text);
    box-shadow: 0 16px 48px #0004;
  }
  dialog:has(.reading, textarea) {
    width: 40em;
  }
  dialog::backdrop {
    background: #0006;
  }
  dialog form,
  dialog label {
    display: grid;
    grid-template-columns: 100%;
    gap: 0.9em;
  }
  dialog label {
    gap: 0.25em;
  }
  dialog .choice {
    display: flex;
    align-items: center;
    gap: 0.6em;
    overflow-wrap: anywhere;
  }
  dialog .choice > input {
    flex: none;
    width: 1.1em;
    height: 1.1em;
    accent-color: var(--_accent);
  }
  dialog label span {
    font-size: 0.93em;
    font-weight: 600;
  }
  dialog :is(input, select, textarea) {
    border-color: color-mix(in srgb, var(--_muted) 75%, var(--_background));
  }
  dialog textarea {
    resize: vertical;
  }
  form :is(h2, p) {
    margin: 0;
    overflow-wrap: anywhere;
  }
  dialog h2 {
    font-size: 1.15em;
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
  .problem {
    color: var(--_danger);
  }
  dialog .actions {
    display: flex;
    gap: 0.5em;
    justify-content: end;
  }
`;
