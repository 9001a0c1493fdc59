import type { Args, Meta, StoryContext } from '@storybook/web-components-vite';
import { html, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { AGENTS } from './stores.js';

/** Applies a story's controls to an element: `<agent-list ${controls(context)}>`. */
export function controls({ args, argTypes }: StoryContext): unknown {
  return ref((element) => {
    if (!(element instanceof HTMLElement)) return;
    for (const [name, { table }] of Object.entries(argTypes)) {
      const value = args[name] ?? '';
      if (name.startsWith('--')) element.style.setProperty(name, String(value));
      else if (table?.category !== 'attributes') continue;
      else if (value === '' || value === false) element.removeAttribute(name);
      else element.setAttribute(name, value === true ? '' : String(value));
    }
  });
}

export const agentMarkup = AGENTS.map(
  ({ name, instructions }) => html`<chat-agent name=${name} instructions=${instructions}></chat-agent>`,
);

/** Puts elements inside a provider of the story's store. */
export function provided({ loaded }: StoryContext, elements: TemplateResult): TemplateResult {
  return html`<agent-roundtable .store=${loaded.store}>${elements}</agent-roundtable>`;
}

/** For stories of the whole widget on a prepared store. */
export const WIDGET = {
  component: 'agent-roundtable',
  parameters: { controls: { include: /^(mode|replies|user-name|locked|image-origins|--.*)$/ } },
  render: (_args: Args, context: StoryContext) =>
    html`<agent-roundtable class="fills" .store=${context.loaded.store} ${controls(context)}></agent-roundtable>`,
} satisfies Meta;
