import { css } from 'lit';

export const styles = css`
  :host {
    position: relative;
    display: flex;
    flex-direction: column;
    min-height: 0;
    /* With very large text the composer alone may not fit. */
    overflow: hidden auto;
    background: var(--_background);
  }
  small,
  .note,
  .round,
  .footer {
    color: var(--_muted);
    font-size: 0.85em;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4em;
  }
  .alert {
    margin-top: 0.4em;
    padding: 0.55em 0.8em;
    border: 1px solid var(--_border);
    border-inline-start: 3px solid var(--_danger);
    border-radius: calc(var(--_radius) * 0.7);
    font-size: 0.93em;
    overflow-wrap: anywhere;
  }

  .thread {
    flex: 1 1 24em;
    min-height: 3em;
    overflow: hidden auto;
    overflow-anchor: none;
    contain: strict;
    outline-offset: -2px;
    scrollbar-gutter: stable;
    scrollbar-width: thin;
    background: var(--_background);
  }
  .page,
  .dock {
    width: 100%;
    max-width: var(--roundtable-max-width, 56em);
    margin: 0 auto;
  }
  .page {
    padding: 0.6em 1.1em;
    overflow-wrap: anywhere;
  }
  .row {
    display: flow-root;
    padding: 0.5em 0;
  }
  .round {
    display: flex;
    align-items: center;
    gap: 0.8em;
    margin-bottom: 1em;
  }
  .round::before,
  .round::after {
    flex: 1;
    border-top: 1px solid var(--_border);
    content: '';
  }
  .agent {
    padding-inline-start: 2.5em;
  }
  .agent > .avatar {
    float: inline-start;
    margin-inline-start: -2.94em;
  }
  bdi {
    font-weight: 600;
  }
  header small {
    margin-inline-start: 0.3em;
  }
  .agent bdi {
    color: var(--_agent);
  }
  .user {
    width: fit-content;
    max-width: 85%;
    margin-inline-start: auto;
    padding: 0.55em 0.95em;
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) * 1.2);
    border-end-end-radius: calc(var(--_radius) * 0.3);
    background: var(--_surface);
  }
  .plain {
    white-space: pre-wrap;
  }
  .note {
    display: block;
    margin-top: 0.2em;
  }
  .note button {
    font-size: 1.05em;
  }
  article .actions {
    margin-top: 0.4em;
    color: var(--_text);
  }
  .streaming .markdown > p:last-child::after,
  .streaming .markdown:empty::after {
    display: inline-block;
    width: 0.55em;
    height: 0.55em;
    margin-inline-start: 0.3em;
    border-radius: 50%;
    background: var(--_agent);
    content: '';
  }
  .empty {
    padding: 4em 0 1em;
    color: var(--_muted);
    text-align: center;
  }
  .empty b {
    display: block;
    color: var(--_text);
    font-size: 1.15em;
    font-weight: 600;
  }

  .dock {
    position: relative;
    container-type: inline-size;
    contain-intrinsic-inline-size: 24em;
    padding: 0 0.9em 0.85em;
  }
  .notices .alert {
    margin: 0 0 0.5em;
    padding-block: 0.25em;
  }
  .notices span,
  #hint {
    flex: 1;
    min-width: 0;
  }
  .composer {
    padding: 0.55em;
    padding-inline-start: 0.8em;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 1.2);
  }
  .composer:has(textarea:focus) {
    border-color: var(--_accent);
    outline: 1px solid var(--_accent);
  }
  .field {
    position: relative;
    margin-bottom: 0.3em;
    font-size: max(1em, 16px);
  }
  /* An unseen copy of the text gives the field its height. */
  .field::after {
    display: block;
    max-height: min(12em, 30vh);
    overflow: hidden;
    content: attr(data-text) ' ';
    white-space: pre-wrap;
    overflow-wrap: break-word;
    visibility: hidden;
  }
  .field textarea {
    position: absolute;
    width: 100%;
    height: 100%;
    padding: 0;
    border: 0;
    border-radius: 0;
    outline: 0;
    background: none;
    resize: none;
    scrollbar-width: thin;
  }
  [part='add'] {
    margin-inline-start: -0.4em;
    padding-inline: 0.4em;
    border-width: 0;
  }
  .stop::before {
    display: inline-block;
    margin-inline-end: 0.15em;
    border: 0.3em solid;
    content: '';
  }
  .footer,
  .facts {
    display: flex;
    align-items: center;
    gap: 0 1.1em;
  }
  .footer {
    gap: 0.5em;
    /* Takes the place of the dock's padding, which is for a page that hides the footer. */
    margin-bottom: -1em;
    padding: 0.3em;
  }
  .facts {
    flex: 1;
    flex-wrap: wrap;
    white-space: nowrap;
  }
  .facts > :empty {
    display: none;
  }
  .save {
    margin-inline-start: auto;
  }
  .unsaved {
    color: var(--_danger);
  }
  .more {
    flex: none;
    width: 30px;
    height: 26px;
    padding: 0;
  }
  article .more {
    float: inline-end;
    /* It is taller than the header, and would indent the first line under it. */
    margin-bottom: -1em;
  }
  .user .more {
    position: absolute;
    margin-inline-start: -3.4em;
  }
  @container (width < 23em) {
    #hint {
      flex: 0 0 100%;
      order: -1;
    }
    [part='add'] {
      margin-inline-end: auto;
    }
  }
`;
