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
  .problem {
    color: var(--_danger);
  }
  dialog .actions {
    display: flex;
    gap: 0.5em;
    justify-content: end;
  }
`;
