import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { restricting, storeWith } from './roster.js';

export default { title: 'Chat mode selector', component: 'chat-mode-selector' } satisfies Meta;

function selector(...setup: Parameters<typeof storeWith>): StoryObj {
  return { render: () => html`<chat-mode-selector .store=${storeWith(...setup)}></chat-mode-selector>` };
}

export const RoundRobin = selector({});
export const Manual = selector({ mode: 'manual' });
export const RestrictedByTheBackend = selector({ adapter: restricting });
export const Open: StoryObj = {
  ...selector({}),
  async play({ canvasElement }) {
    const element = canvasElement.querySelector('chat-mode-selector');
    await element?.updateComplete;
    element?.shadowRoot?.querySelector('button')?.click();
  },
};
