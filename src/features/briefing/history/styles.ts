import { css } from 'lit';

export const styles = css`
  .seen {
    margin: 0.4em 0;
    padding: 0.5em 0.7em;
    border-radius: calc(var(--_radius) * 0.7);
    background: var(--_surface);
    font-size: 0.93em;
    overflow-wrap: anywhere;
  }
`;
