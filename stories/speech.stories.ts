import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { loadSpeech, registerExtension } from '../src/index.js';
import { sees } from './support/play.js';
import { agentMarkup } from './support/render.js';

export default { title: 'Speech' } satisfies Meta;

export const ReadAloudAndDictation: StoryObj = {
  beforeEach: async () => registerExtension(await loadSpeech({ readAloud: true, dictation: true })),
  render: () => html`<agent-roundtable class="fills" backend="demo">${agentMarkup}</agent-roundtable>`,
  play: () => sees('read-aloud'),
};
