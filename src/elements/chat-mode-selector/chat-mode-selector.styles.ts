import { css } from 'lit';

export const styles = css`
  :host {
    display: inline-block;
  }
  .current {
    display: flex;
    gap: 0.55em;
    align-items: center;
    max-width: 100%;
    min-height: 2.55em;
    font-weight: 400;
  }
  .fixed {
    display: block;
    padding: 0.5em 0.3em;
    color: var(--_muted);
    font-size: 0.93em;
  }
  .fixed,
  .current span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .current::after {
    content: '';
    flex: none;
    width: 0.4em;
    height: 0.4em;
    margin-top: -0.2em;
    border: solid var(--_muted);
    border-width: 0 1.5px 1.5px 0;
    rotate: 45deg;
  }
`;
