import { css } from 'lit';

export const styles = css`
  /* What takes the focus stays clear of the buttons that float over the thread. */
  .thread {
    scroll-padding-bottom: min(3.5em, 40%);
  }
  .bypass {
    position: absolute;
    z-index: 1;
    margin: 0.4em;
  }
  .bypass:not(:focus) {
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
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
