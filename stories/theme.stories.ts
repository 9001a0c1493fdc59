import type { Args, Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { expect } from 'storybook/test';
import { find } from './support/play.js';
import { DISCUSSION } from './support/samples.js';
import { storeWith } from './support/stores.js';

const COLOURS = ['accent', 'on-accent', 'text', 'muted', 'background', 'surface', 'border', 'danger'];
const AGENT_COLOURS = ['agent-1', 'agent-2', 'agent-3'];
/** The least and the most of each length, in pixels. */
const LENGTHS = { radius: [0, 28], 'font-size': [12, 24], 'max-width': [320, 1400], 'list-height': [40, 240] };
const FONTS = ['system-ui, sans-serif', 'Georgia, serif', 'ui-monospace, monospace'];

/** The colours that are not set follow `color-scheme`, so a rule has to say which scheme it was made for. */
function declarationsOf({ font, ...properties }: Args, scheme: string): string[] {
  const chosen = Object.entries(properties).filter(([, value]) => value !== undefined && value !== '');
  return [
    `color-scheme: ${scheme === 'system' ? 'light dark' : scheme};`,
    ...(font ? [`font-family: ${font};`] : []),
    ...chosen.map(([name, value]) => `--roundtable-${name}: ${value}${name in LENGTHS ? 'px' : ''};`),
  ];
}

export default {
  title: 'Theme playground',
  loaders: storeWith({ messages: DISCUSSION }),
  argTypes: {
    ...Object.fromEntries([...COLOURS, ...AGENT_COLOURS].map((name) => [name, { control: 'color' }])),
    ...Object.fromEntries(
      Object.entries(LENGTHS).map(([name, [min, max]]) => [name, { control: { type: 'range', min, max } }]),
    ),
    font: { control: 'select', options: FONTS },
  },
  render(args, { loaded, globals }) {
    const declarations = declarationsOf(args, globals.scheme);
    const rule = ['agent-roundtable {', ...declarations.map((line) => `  ${line}`), '}'].join('\n');
    return html`<div style="display: flex; flex-wrap: wrap; gap: 1rem">
      <agent-roundtable
        class="fills"
        style="flex: 3 1 24rem; ${declarations.join(' ')}"
        .store=${loaded.store}
      ></agent-roundtable>
      <pre dir="ltr" style="flex: 1 1 16rem; margin: 0; white-space: pre-wrap">${rule}</pre>
    </div>`;
  },
  async play({ args }) {
    await find('body', 'monthly floor');
    await expect(await find('frame')).toHaveStyle({ borderTopLeftRadius: `${args.radius ?? 12}px` });
    await expect(await find('(pre)')).toHaveTextContent('color-scheme:');
    await expect(await find('(pre)')).toHaveTextContent(`--roundtable-accent: ${args.accent};`);
  },
} satisfies Meta;

/** Change any control, and copy the rule beside the widget. */
export const Playground: StoryObj = { args: { accent: 'light-dark(#0f766e, #5eead4)', radius: 18 } };

export const Paper: StoryObj = {
  globals: { scheme: 'light' },
  args: {
    accent: '#8a3b12',
    text: '#2b2118',
    muted: '#655746',
    background: '#fbf6ec',
    surface: '#f1e7d3',
    border: '#dccdb0',
    radius: 4,
    'font-size': 17,
    font: FONTS[1],
  },
};

export const Terminal: StoryObj = {
  globals: { scheme: 'dark' },
  args: {
    accent: '#4ade80',
    text: '#d1fae5',
    muted: '#86b89a',
    background: '#06110a',
    surface: '#10241a',
    border: '#1f4630',
    radius: 0,
    font: FONTS[2],
  },
};
