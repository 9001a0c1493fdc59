import { css } from 'lit';

export const styles = css`
  .question {
    display: grid;
    gap: 0.7em;
    max-width: 30em;
    margin: 0.4em 0;
    padding: 0.8em;
    border: 1px solid var(--_accent);
    border-radius: calc(var(--_radius) * 0.7);
    p {
      margin: 0;
      white-space: pre-line;
    }
    & > p:first-child {
      font-weight: 600;
    }
    :is(.form-field, label, fieldset) {
      margin: 0;
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      gap: 0.2em;
      min-width: 0;
    }
    fieldset {
      gap: 0.4em;
      margin: 0;
      padding: 0.3em 0.7em 0.7em;
      border: 1px solid var(--_border);
      border-radius: calc(var(--_radius) * 0.5);
    }
    label.tick {
      grid-template-columns: auto minmax(0, 1fr);
      align-items: center;
      gap: 0.5em;
      min-height: 24px;
    }
    small {
      color: var(--_muted);
      &:empty {
        display: none;
      }
    }
    :is(input:not([type='checkbox']), select, textarea) {
      box-sizing: border-box;
      width: 100%;
      padding: 0.4em 0.5em;
      border: 1px solid var(--_muted);
      border-radius: calc(var(--_radius) * 0.5);
      resize: vertical;
      &:user-invalid {
        border-color: var(--_danger);
      }
    }
    [type='checkbox'] {
      width: 1.1em;
      height: 1.1em;
      margin: 0;
      accent-color: var(--_accent);
    }
  }
  .form-fault {
    color: var(--_danger);
  }
  .form-buttons {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4em;
  }
  .form-waits {
    margin: 0.3em 0;
    color: var(--_muted);
  }
`;
