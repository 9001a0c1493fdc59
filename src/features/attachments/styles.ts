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

  .drop-zone {
    position: absolute;
    inset: -1px;
    z-index: 1;
    display: grid;
    place-content: center;
    border: 2px dashed var(--_accent);
    border-radius: inherit;
    background: var(--_background);
    color: var(--_accent);
    pointer-events: none;
  }
  .tray .files {
    max-height: min(14em, 30vh);
    margin-top: 0;
    overflow: auto;
  }
  .tray li,
  .refusals {
    display: flex;
    align-items: center;
  }
  .tray li > :first-child {
    flex: 1;
    min-width: 0;
  }
  .tray .files .file {
    display: flex;
    align-items: center;
    gap: 0.5em;
  }
  .tray .files canvas {
    flex: none;
    width: 2.4em;
    height: 2.4em;
    margin: 0;
    object-fit: cover;
  }
  .progress {
    display: flex;
    align-items: center;
    gap: 0.6em;
    font-size: 0.93em;
  }
  .progress span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .progress progress {
    flex: 1 0 4em;
    width: 0;
    accent-color: var(--_accent);
  }
  .progress button {
    flex: none;
  }
  .refusals {
    color: var(--_danger);
  }
  .refusals div {
    flex: 1;
    max-height: 9em;
    overflow: auto;
    font-size: 0.9em;
    overflow-wrap: anywhere;
  }
  .refusals p {
    margin: 0 0 0.3em;
  }
`;
