import { css } from 'lit';

export const styles = css`
  nav {
    display: flex;
    flex-direction: column;
    gap: 0.5em;
    height: 100%;
    max-height: inherit;
    padding: 0.6em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
  }
  input {
    width: 100%;
    min-width: 0;
  }
  [part='new'] {
    padding-block: 0.5em;
  }
  .rows {
    flex: 1 1 auto;
    min-height: 0;
    overflow-y: auto;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    position: relative;
    display: flex;
    align-items: center;
    min-height: 3.5em;
    margin-bottom: 2px;
  }
  li :focus-visible {
    outline-offset: -2px;
  }
  .open {
    flex: 1;
    min-width: 0;
    padding: 0.45em 0.7em;
    padding-inline-end: 2.8em;
    border-color: transparent;
    font-size: 1em;
    font-weight: 500;
    text-align: start;
  }
  .open[aria-current='true'] {
    border-inline-start: 3px solid var(--_accent);
    padding-inline-start: calc(0.7em - 2px);
    background: color-mix(in srgb, var(--_accent) 11%, var(--_background));
    font-weight: 600;
  }
  .title,
  small {
    display: block;
    width: fit-content;
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  small {
    color: var(--_muted);
    font-size: 0.82em;
    font-weight: 400;
  }
  .called {
    font-weight: 600;
  }
  .busy,
  .called {
    color: var(--_accent);
  }
  .more {
    position: absolute;
    inset-inline-end: 0.3em;
    width: 2.4em;
    height: 2.4em;
    padding: 0;
  }
  .hint {
    margin: 0;
    color: var(--_muted);
  }
  .hint:not(:empty) {
    padding: 0.5em 0.7em;
  }
  .notice {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4em;
    align-items: center;
    padding: 0.5em 0.7em;
    border-radius: calc(var(--_radius) * 0.7);
    background: var(--_surface);
    font-size: 0.93em;
  }
  .notice span {
    flex: 1 1 8em;
    overflow-wrap: anywhere;
  }
  @media (forced-colors: active) {
    .open[aria-current='true'] {
      border: 2px solid Highlight;
    }
  }
`;
