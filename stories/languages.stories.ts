import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { sees } from './support/play.js';
import { controls, WIDGET } from './support/render.js';
import { ASKED, reply } from './support/samples.js';
import { storeWith } from './support/stores.js';

export default { ...WIDGET, title: 'Languages' } satisfies Meta;

/** A question and its answer. `nextTurn` is what the main button should read. */
function spoken(language: string, names: string[], [question, answer]: [string, string], nextTurn: string): StoryObj {
  return {
    globals: { language },
    loaders: storeWith({
      agents: names.map((name) => ({ id: name, name })),
      messages: [{ role: 'user', text: question }, reply({ agentId: names[0], text: answer, model: 'llama3.2' })],
    }),
    async play() {
      await sees('body', answer);
      await sees('send', nextTurn);
    },
  };
}

export const German = spoken(
  'de',
  ['Anke', 'Bernd'],
  ['Sollen wir die Preise erhöhen?', 'Ja, aber erst im Herbst.'],
  'Weiter',
);
export const Japanese = spoken(
  'ja',
  ['葵', '蓮'],
  ['値上げすべきでしょうか？', 'はい、ただし秋からです。'],
  '次のターン',
);
export const Arabic = spoken('ar', ['سارة', 'عمر'], ['هل نرفع الأسعار؟', 'نعم، إلى 49 USD في الخريف.'], 'الدور التالي');

export const OwnWords: StoryObj = {
  args: { strings: { 'Next turn': 'Go on', 'Next: {names}': 'Up next is {names}' } },
  argTypes: { strings: { control: 'object' } },
  parameters: { controls: { include: ['strings'] } },
  loaders: storeWith({ messages: [ASKED] }),
  render: ({ strings }, context) =>
    html`<agent-roundtable
      class="fills"
      .store=${context.loaded.store}
      .strings=${strings}
      ${controls(context)}
    ></agent-roundtable>`,
  play: ({ args }) => sees('send', args.strings['Next turn']),
};
