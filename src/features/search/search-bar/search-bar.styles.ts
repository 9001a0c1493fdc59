import { css } from 'lit';

export const styles = css`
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
