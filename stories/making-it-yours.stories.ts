import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { action } from 'storybook/actions';
import { expect, fn } from 'storybook/test';
import type { HostComponents } from '../src/index.js';
import { choose, find, press, sees, seesRepliesBy } from './support/play.js';
import { controls, WIDGET } from './support/render.js';
import { DISCUSSION, QUESTION } from './support/samples.js';
import { storeWith } from './support/stores.js';

export default {
  ...WIDGET,
  title: 'Making it yours',
  parameters: { controls: { include: /^(greeting|suggestions|launcher|open|--.*)$/ } },
} satisfies Meta;

const WELCOME = { greeting: 'What are you deciding?', suggestions: `${QUESTION} | Review my plan` };

const COMPONENTS: HostComponents = {
  footer: {
    when: ({ message }) => message.role === 'agent' && message.status === 'complete',
    component(container, { message }) {
      container.append(
        Object.assign(document.createElement('small'), { textContent: `${message.text.split(/\s+/).length} words` }),
      );
    },
  },
};

export const Greeting: StoryObj = {
  args: WELCOME,
  loaders: storeWith(),
  play: ({ args }) => sees('greeting', args.greeting),
};

export const SuggestionSent: StoryObj = {
  args: WELCOME,
  loaders: storeWith(),
  async play() {
    await press('suggestion');
    await seesRepliesBy('Ada');
  },
};

/** `components` puts the page's own components into the thread. Here one counts the words of each reply. */
export const OwnComponents: StoryObj = {
  loaders: storeWith({ messages: DISCUSSION }),
  render: (_args, { loaded }) =>
    html`<agent-roundtable class="fills" .store=${loaded.store} .components=${COMPONENTS}></agent-roundtable>`,
  async play({ canvasElement }) {
    await sees('body', 'monthly floor');
    await expect(canvasElement.querySelector('[data-roundtable-component=footer]')).toHaveTextContent(/\d+ words/);
  },
};

export const Launcher: StoryObj = {
  args: { ...WELCOME, launcher: true },
  loaders: storeWith(),
  async play() {
    await press('launcher');
    await sees('window');
    await sees('greeting');
  },
};

export const LauncherWithUnreadReplies: StoryObj = {
  args: { launcher: true },
  loaders: storeWith({ replies: 'round' }),
  async play({ loaded }) {
    await find('launcher');
    await loaded.store.send(QUESTION);
    await sees('unread', '3');
  },
};

export const Slots: StoryObj = {
  loaders: storeWith({ messages: DISCUSSION }),
  render: (_args, context) =>
    html`<agent-roundtable
      class="fills"
      .store=${context.loaded.store}
      ${controls(context)}
      @message-action=${({ detail }: CustomEvent) => action('message-action')(detail)}
    >
      <h2 slot="header" style="margin: 0.7em 0.9em 0; font-size: 1.15em">Pricing council</h2>
      <p slot="empty">Ask the council anything about prices.</p>
      <button slot="composer-tool" style="min-height: 24px" @click=${() => context.loaded.store.setDraft(QUESTION)}>
        Example
      </button>
      <button slot="message-action" value="report" data-role="agent">Report this reply</button>
    </agent-roundtable>`,
  async play({ canvasElement }) {
    const heard = fn();
    canvasElement.addEventListener('message-action', ({ detail }) => heard(detail.action), { once: true });
    await choose('actions', 'Report this reply');
    await expect(heard).toHaveBeenCalledWith('report');
    await press('([slot=composer-tool])');
    await sees('send', 'Send');
  },
};

export const Parts: StoryObj = {
  loaders: storeWith({ messages: DISCUSSION }),
  decorators: [
    (story) =>
      html`<style>
          agent-roundtable::part(author) {
            text-transform: uppercase;
          }
          agent-roundtable::part(avatar) {
            border-radius: 4px;
          }
        </style>
        ${story()}`,
  ],
  play: async () => expect(await find('author', 'Ada')).toHaveStyle({ textTransform: 'uppercase' }),
};
