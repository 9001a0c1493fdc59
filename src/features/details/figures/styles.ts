import { css } from 'lit';

export const styles = css`
  .figures {
    width: 100%;
    margin-bottom: 0.4em;
    border-collapse: collapse;
    font-size: 0.93em;
    font-variant-numeric: tabular-nums;
  }
  .figures :is(th, td) {
    padding: 0.3em 0;
    padding-inline-start: 0.7em;
    border-bottom: 1px solid var(--_border);
    text-align: start;
  }
  .figures th:first-child {
    padding-inline-start: 0;
  }
  .figures thead th {
    color: var(--_muted);
    font-size: 0.9em;
    font-weight: 400;
    vertical-align: bottom;
    word-break: keep-all;
  }
  .figures td:has(progress) {
    width: 36%;
  }
  .plot {
    display: flex;
    align-items: center;
    gap: 0.5em;
  }
  .figures .plot progress {
    flex: 1;
    width: 0;
    min-width: 1.5em;
    height: 8px;
  }
  .figures + small {
    display: block;
  }
  .plot span {
    min-width: 2.6em;
  }
  /* A dialog is as wide as the window allows, and a cost that is cut short would read as $0.00. */
  @media (width < 28em) {
    dialog:has(.figures) {
      padding-inline: 0.7em;
    }
    .figures {
      font-size: 0.85em;
    }
    .figures :is(th, td) {
      padding-inline-start: 0.5em;
    }
    .figures .plot {
      flex-wrap: wrap;
      gap: 0.1em;
    }
    .figures .plot progress {
      flex-basis: 100%;
    }
  }
`;
