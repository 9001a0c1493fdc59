import { css } from 'lit';

export const styles = css`
  .sources {
    display: flex;
    flex-wrap: wrap;
    gap: 0.35em;
    margin: 0.5em 0 0.2em;
    padding: 0;
    font-size: 0.87em;
    counter-reset: source;
    li {
      display: block;
      min-width: 0;
      padding: 0.2em 0.7em;
      border: 1px solid var(--_border);
      border-radius: calc(var(--_radius) * 0.7);
      counter-increment: source;
      &::before {
        content: counter(source) ' · ';
      }
      &:focus {
        outline: 2px solid var(--_accent);
      }
    }
    a {
      color: var(--_accent);
    }
    small {
      margin-inline-start: 0.3em;
      color: var(--_muted);
      font-size: 0.93em;
    }
  }
`;
