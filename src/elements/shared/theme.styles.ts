import { css } from 'lit';

/**
 * The base of every element: tokens, a reset of what the page could pass down, and the look of buttons (plain,
 * `.primary`, `.quiet`, `.more`), fields, `.avatar` and `.visually-hidden`. The font family, the direction and the colour scheme
 * are the page's.
 *
 * Text keeps to a few sizes (0.85, 0.93 and 1 em, and a field's) and two weights, since the browser sets up a font for
 * each pair, and that is most of the first layout's cost.
 */
export const themeStyles = css`
  :host {
    --_text: var(--roundtable-text, light-dark(#1a1d24, #e9ebf0));
    --_muted: var(--roundtable-muted, light-dark(#596170, #a0a8b7));
    --_border: var(--roundtable-border, light-dark(#dfe2e8, #2f3541));
    --_background: var(--roundtable-background, light-dark(#fff, #15181e));
    --_surface: var(--roundtable-surface, light-dark(#f3f4f7, #20242d));
    --_accent: var(--roundtable-accent, light-dark(#3450d2, #93a4ff));
    --_on-accent: var(--roundtable-on-accent, light-dark(#fff, #11141a));
    --_danger: var(--roundtable-danger, light-dark(#bb2424, #ff8f8a));
    --_radius: var(--roundtable-radius, 12px);
    display: block;
    box-sizing: border-box;
    /* In a flex or grid layout the content must not hold the element open. */
    min-width: 0;
    color: var(--_text);
    font-size: var(--roundtable-font-size, max(0.9375rem, 14px));
    font-style: normal;
    font-weight: 400;
    line-height: 1.5;
    letter-spacing: normal;
    word-spacing: normal;
    text-align: start;
    text-indent: 0;
    text-shadow: none;
    text-transform: none;
    white-space: normal;
  }
  /* The browser paints text in the person's colours by itself, but reports these to checkers such as axe. */
  @media (forced-colors) {
    :host {
      --_text: CanvasText;
      --_muted: CanvasText;
      --_on-accent: CanvasText;
      color-scheme: light dark;
    }
    :host .avatar {
      color: CanvasText;
    }
    :host ::placeholder {
      color: GrayText;
    }
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  * {
    box-sizing: border-box;
  }
  :focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: 1px;
  }
  button,
  input,
  select,
  textarea {
    margin: 0;
    padding: 0.35em 0.8em;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.7);
    background: var(--_background);
    color: inherit;
    font: inherit;
  }
  input,
  select,
  textarea {
    /* Phones zoom in on a smaller field. */
    font-size: max(1em, 16px);
  }
  /* An empty field with dir=auto would be left to right on any page. */
  :placeholder-shown {
    direction: inherit;
  }
  ::placeholder {
    color: var(--_muted);
    opacity: 1;
  }
  button {
    font-size: 0.93em;
    font-weight: 600;
    cursor: pointer;
  }
  button:hover {
    background: var(--_surface);
  }
  .primary,
  .primary:hover {
    border-color: transparent;
    background: var(--_accent);
    color: var(--_on-accent);
  }
  .quiet {
    border-color: transparent;
    background: none;
    color: var(--_muted);
    font-weight: 400;
  }
  :disabled,
  [aria-disabled='true'] {
    opacity: 0.55;
    cursor: not-allowed;
  }
  .more::before {
    display: block;
    width: 3px;
    height: 3px;
    margin: auto;
    border-radius: 50%;
    background: currentColor;
    box-shadow:
      -6px 0,
      6px 0;
    content: '';
    forced-color-adjust: none;
  }
  .visually-hidden {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  .avatar {
    display: inline-grid;
    flex: none;
    place-content: center;
    width: 2.07em;
    height: 2.07em;
    overflow: hidden;
    border-radius: 50%;
    background: var(--_agent, var(--_accent));
    color: var(--_background);
    font-size: 0.85em;
    font-weight: 600;
    line-height: 1;
    user-select: none;
  }
  .avatar img {
    width: 2.07em;
    height: 2.07em;
    object-fit: cover;
  }
`;
