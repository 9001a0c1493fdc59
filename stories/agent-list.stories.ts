import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { pressing } from './play.js';
import { failing, manyAgents, pausingAfter, restricting, storeWith } from './roster.js';

type Story = StoryObj<{ locked: boolean }>;

export default { title: 'Agent list', component: 'agent-list', args: { locked: false } } satisfies Meta;

function list(...setup: Parameters<typeof storeWith>): Story {
  return { render: ({ locked }) => html`<agent-list .store=${storeWith(...setup)} ?locked=${locked}></agent-list>` };
}

export const NextByRotation = list({});
export const PickedByThePerson = list({}, (store) => store.toggleAgent('cyrus'));
export const Thinking = list({ adapter: pausingAfter('') }, (store) => store.send('Hello'));
export const Speaking = list({ adapter: pausingAfter('Well,') }, (store) => store.send('Hello'));
export const Failed = list({ adapter: failing }, (store) => store.send('Hello'));
export const Muted = list({}, (store) => store.muteAgent('brook', true));
export const Manual = list({ mode: 'manual' });
export const Empty = list({ agents: [] });
export const FiftyAgents = list({ agents: manyAgents(50) });
export const Locked: Story = { ...list({}), args: { locked: true } };
export const RestrictedByTheBackend = list({ adapter: restricting });
export const OwnColoursAndAvatars = list({
  agents: [
    { name: 'Owl', avatar: '🦉', color: 'saddlebrown' },
    { name: 'Legal', avatar: '§', color: 'teal' },
    { name: '翻訳' },
  ],
});
export const CouncilChair = list({ mode: 'council' });
export const Menu: Story = { ...list({}), play: pressing('agent-options') };
export const Adding: Story = { ...list({}), play: pressing('add-agent') };
export const Editing: Story = { ...list({}), play: pressing('agent-options', 'Edit') };
