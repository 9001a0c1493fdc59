import { css } from 'lit';

export const styles = css`
  .empty:has(.faces) {
    padding-top: 2em;
  }
  .faces,
  .suggestions {
    display: flex;
    justify-content: center;
  }
  .faces > * {
    display: flex;
    margin-inline: -0.2em;
    border: 2px solid var(--_background);
    border-radius: 50%;
    font-size: 1.35em;
  }
  .greeting {
    max-width: 30em;
    margin: 0.8em auto 0;
    color: var(--_text);
    font-size: 1.15em;
    white-space: pre-line;
    overflow-wrap: anywhere;
    text-wrap: balance;
  }
  .suggestions {
    flex-wrap: wrap;
    gap: 0.5em;
    margin-top: 1.25em;
  }
  .suggestions button {
    padding: 0.45em 1em;
    border-radius: calc(var(--_radius) * 1.5);
    color: var(--_text);
    font-weight: 400;
    overflow-wrap: anywhere;
  }
`;
