import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { expect } from 'storybook/test';
import type { AgentRoundtable } from '../src/index.js';
import { backendNames } from '../src/setup/backends.js';
import { find } from './support/play.js';
import { agentMarkup } from './support/render.js';

const BACKENDS = backendNames().filter((name) => name !== 'demo');

function connect(event: SubmitEvent): void {
  event.preventDefault();
  const form = event.currentTarget as HTMLFormElement;
  const value = (id: string): string => (form.elements.namedItem(id) as HTMLInputElement).value;
  const [backend, endpoint, model, apiKey] = ['backend', 'endpoint', 'model', 'key'].map(value);
  Object.assign(form.nextElementSibling as AgentRoundtable, { backend, endpoint, model, apiKey });
  (form.querySelector('[role=status]') as Element).textContent = `The next message goes to ${endpoint}.`;
}

// A form and not controls, because Storybook writes those into the address. A field without a name is never submitted.
export default {
  title: 'Your own endpoint',
  parameters: { controls: { disable: true } },
  render: () =>
    html`<form class="connection" lang="en" dir="ltr" @submit=${connect}>
        <label>
          Protocol
          <select id="backend">
            ${BACKENDS.map((name) => html`<option>${name}</option>`)}
          </select>
        </label>
        <label style="flex-grow: 3"
          >Endpoint <input id="endpoint" required placeholder="http://localhost:11434/v1"
        /></label>
        <label>Model <input id="model" placeholder="llama3.2" /></label>
        <label>API key <input id="key" type="password" autocomplete="off" /></label>
        <button>Connect</button>
        <p role="status">
          The key stays in this page’s memory and goes only to the endpoint, which must allow ${location.origin} (CORS).
          Until you connect, a script answers.
        </p>
      </form>
      <agent-roundtable backend="demo" style="height: max(18rem, 100vh - 10rem)">${agentMarkup}</agent-roundtable>`,
} satisfies Meta;

export const YourOwnEndpoint: StoryObj = {
  name: 'Your own endpoint',
  async play() {
    await expect(await find('(#endpoint)')).toBeInvalid();
    await expect([...new FormData((await find('(form)')) as HTMLFormElement)]).toEqual([]);
  },
};
