import { css } from 'lit';

export const composerStyles = css`
  [part='composer-box'] {
    position: relative;
  }
  [data-drop]::after {
    position: absolute;
    inset: -1px;
    display: grid;
    place-content: center;
    border: 2px dashed var(--_accent);
    border-radius: inherit;
    background: var(--_background);
    color: var(--_accent);
    content: attr(data-drop);
    pointer-events: none;
  }
  .tray .files {
    max-height: min(14em, 30vh);
    margin-top: 0;
    overflow: auto;
  }
  .tray li,
  .whispering,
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
  .cross {
    flex: none;
    width: 26px;
    height: 26px;
    padding: 0;
    font-size: 1.15em;
    line-height: 1;
  }
  .whispering {
    width: fit-content;
    margin-bottom: 0.3em;
    padding-inline-start: 0.7em;
    border: 1px dashed;
    border-radius: 1em;
    color: var(--_accent);
    font-size: 0.9em;
    overflow-wrap: anywhere;
  }
  .waiting {
    margin-block: 0.5em;
    border: 1px dashed var(--_border);
  }
  .waiting button {
    padding: 0.15em 0.3em;
    color: var(--_accent);
    font-size: 1em;
    font-weight: 600;
  }
  .refusals,
  .held .gone {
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
