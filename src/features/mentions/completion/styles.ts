import { css } from 'lit';

export const styles = css`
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
