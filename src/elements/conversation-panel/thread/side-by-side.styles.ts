import { css } from 'lit';

export const styles = css`
  .page {
    container: page / inline-size;
  }
  @container page (min-width: 34em) {
    .rows {
      display: grid;
      grid-template-columns: repeat(6, minmax(0, 1fr));
      align-content: start;
      column-gap: 0.6em;
    }
    .row {
      grid-column: 1 / -1;
    }
    /* The first line is for a round's divider, which only the first answer holds. */
    .row[data-half] {
      --_columns: 2;
      display: grid;
      grid: subgrid / minmax(0, 1fr);
      grid-area: span 2 / 1 / auto / span 3;
      padding: 0.3em 0;
    }
    .row[data-half='1'] {
      grid-column-start: 4;
    }
    [data-half] > .round {
      width: calc(var(--_columns) * (100% + 0.7em) - 0.7em);
    }
    [data-half] > article {
      grid-row: 2;
      /* An answer that is pushed down by those above is then moved, not painted again. */
      contain: content;
      padding: 0.7em;
      border: 1px solid var(--_border);
      border-radius: var(--_radius);
    }
    [data-half] > article > .avatar {
      inset-inline-start: 0.8em;
    }
    [data-half] > article > .more {
      inset-inline-end: 0.5em;
    }
    [data-half] > article > header {
      min-height: 2.1em;
      padding-inline-start: 2.3em;
    }
  }
  @container page (min-width: 48em) {
    .row[data-third] {
      --_columns: 3;
      grid-column: 1 / span 2;
    }
    .row[data-third='1'] {
      grid-column-start: 3;
    }
    .row[data-third='2'] {
      grid-column-start: 5;
    }
  }
`;
