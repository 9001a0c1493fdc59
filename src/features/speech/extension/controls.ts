import { css, html, type TemplateResult } from 'lit';

const SPEAKER = 'M4 9.5v5h3.5L12 18.5v-13L7.5 9.5z';

export const ICONS = {
  sound: `${SPEAKER}M15.5 9a4.2 4.2 0 0 1 0 6M18.3 6.2a8.2 8.2 0 0 1 0 11.6`,
  silence: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  microphone: 'M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM6 11a6 6 0 0 0 12 0M12 17v4',
};

interface Toggle {
  part: string;
  label: string;
  icon: string;
  pressed: boolean;
  toggle(): void;
}

export function renderToggle({ part, label, icon, pressed, toggle }: Toggle): TemplateResult {
  return html`<button
    class="speech"
    part=${part}
    aria-label=${label}
    title=${label}
    aria-pressed=${pressed}
    @click=${toggle}
  >
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${icon} /></svg>
  </button>`;
}

export const styles = css`
  button.speech {
    flex: none;
    padding: 0.35em;
    border-color: transparent;
    background: none;
    color: inherit;
  }
  button.speech[aria-pressed='true'] {
    border-color: currentColor;
  }
  .speech svg {
    display: block;
    width: 1.35em;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.7;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  [part='dictated'] {
    display: block;
    width: 100%;
    padding: 0.3em 0.1em 0;
    font-style: italic;
  }
`;
