import { css } from 'lit';

export const styles = css`
  .versions {
    display: flex;
    align-items: center;
  }
  .versions button {
    width: 26px;
    height: 26px;
    padding: 0;
    font-size: 1.2em;
    line-height: 1;
  }
`;
