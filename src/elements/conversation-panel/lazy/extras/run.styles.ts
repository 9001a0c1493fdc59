import { css } from 'lit';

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
