import { css } from 'lit';

export const styles = css`
  .latest {
    position: absolute;
    bottom: calc(100% + 0.7em);
    left: 50%;
    translate: -50%;
    border-radius: 2em;
    box-shadow: 0 2px 10px #0003;
    white-space: nowrap;
  }
`;
