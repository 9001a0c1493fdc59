import { css } from 'lit';

export const menuStyles = css`
  [role='menu'] {
    inset: auto;
    width: max-content;
    min-width: 11em;
    max-width: min(21em, 100vw - 16px);
    overscroll-behavior: contain;
    scrollbar-width: thin;
    margin: 0;
    padding: 0.3em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    color: var(--_text);
    box-shadow: 0 8px 28px #0003;
  }
  [role='menu'] button {
    position: relative;
    display: block;
    width: 100%;
    border: 0;
    padding-block: 0.45em;
    font-weight: 500;
    text-align: start;
    outline-offset: -2px;
  }
  [role='menu'] [aria-checked] {
    padding-inline-start: 2em;
    font-weight: 600;
  }
  [role='menu'] [aria-checked='true']::before {
    content: '';
    position: absolute;
    inset-inline-start: 0.8em;
    top: 0.75em;
    width: 0.4em;
    height: 0.75em;
    border: solid var(--_accent);
    border-width: 0 2px 2px 0;
    rotate: 45deg;
  }
  [role='menu'] [aria-disabled='true'] {
    color: var(--_muted);
    opacity: 1;
  }
  [role='menu'] small {
    display: block;
    color: var(--_muted);
    font-size: 0.9em;
    font-weight: 400;
  }
`;
