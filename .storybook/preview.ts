import type { Preview } from '@storybook/web-components-vite';
import { html } from 'lit';
import '../src/index.js';
import { slowDown } from '../stories/support/stores.js';
import { apiTable, declarationOf } from './api-table.js';
import { shownCode } from './shown-code.js';
import './preview.css';

const SCHEMES = [
  { value: 'system', title: 'As the system' },
  { value: 'light', title: 'Light' },
  { value: 'dark', title: 'Dark' },
];
const LANGUAGES = [
  { value: 'en', title: 'English' },
  { value: 'de', title: 'Deutsch' },
  { value: 'ja', title: '日本語' },
  { value: 'ar', title: 'العربية' },
];

export default {
  globalTypes: {
    scheme: { description: 'Colour scheme', toolbar: { icon: 'mirror', items: SCHEMES, dynamicTitle: true } },
    language: { description: 'Language', toolbar: { icon: 'globe', items: LANGUAGES, dynamicTitle: true } },
  },
  initialGlobals: { scheme: 'system', language: 'en' },
  decorators: [
    (story, { globals: { scheme, language } }) =>
      html`<div class="story ${scheme}" lang=${language} dir=${language === 'ar' ? 'rtl' : 'ltr'}>${story()}</div>`,
  ],
  afterEach: ({ loaded }) => slowDown(loaded.store),
  parameters: {
    layout: 'fullscreen',
    backgrounds: { disable: true },
    docs: {
      extractArgTypes: apiTable,
      extractComponentDescription: (tag: string) => declarationOf(tag).description,
      source: { excludeDecorators: true, transform: shownCode },
    },
    options: {
      storySort: {
        order: [
          'Elements',
          ['agent-roundtable'],
          'Your own endpoint',
          'Theme playground',
          'Making it yours',
          'Languages',
          'Modes',
          'Replies',
          'Discussions',
          'Failures',
          'Scale',
        ],
      },
    },
  },
} satisfies Preview;
