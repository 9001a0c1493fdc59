import { css } from 'lit';

export const styles = css`
  .menu {
    position: absolute;
    inset-inline-end: 1em;
    bottom: 2.7em;
    z-index: 1;
    max-width: calc(100% - 2em);
  }
  .popup {
    display: grid;
    width: max-content;
    min-width: 12em;
    max-width: min(100%, 19em);
    padding: 0.3em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    box-shadow: 0 6px 24px #0003;
    color: var(--_text);
    font-size: 1.18em;
  }
  .footer .popup button {
    padding: 0.45em 0.7em;
  }
  .popup .entry {
    border: 0;
    outline-offset: -2px;
    font-weight: 400;
    text-align: start;
  }
  .popup p,
  .popup .actions {
    margin: 0.4em 0.5em;
  }
  .popup p {
    font-size: 0.93em;
  }
  .popup .danger {
    color: var(--_danger);
  }

  .search {
    padding: 0.5em 0.9em;
    border-bottom: 1px solid var(--_border);
  }
  .search input {
    flex: 1 1 18em;
    min-width: 0;
  }
  ::highlight(roundtable-match) {
    background-color: Mark;
    color: MarkText;
  }
`;
