import { css } from 'lit';

export const styles = css`
  .files {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 0.4em;
    margin: 0.3em 0;
    padding: 0;
    list-style: none;
  }
  .files li {
    max-width: 100%;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.7);
    background: var(--_background);
    font-size: 0.9em;
  }
  .files li:has([open]) {
    flex: 1 1 100%;
  }
  .files :is(.file, summary) {
    max-width: 100%;
    padding: 0.3em 0.6em;
    border: 0;
    font: inherit;
    text-align: start;
    overflow-wrap: anywhere;
  }
  .files .file {
    display: block;
  }
  .files .offer {
    width: 100%;
    background: var(--_surface);
    font-weight: 600;
  }
  .files a {
    color: var(--_accent);
  }
  .files summary {
    cursor: pointer;
  }
  .files :is(canvas, img) {
    display: block;
    max-width: 100%;
    max-height: 16em;
    margin: 0.3em 0;
    border-radius: calc(var(--_radius) * 0.4);
  }
  .files .excerpt {
    max-height: 12em;
    margin: 0;
    padding: 0.3em 0.6em;
    overflow: auto;
    font-size: 0.93em;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
`;
