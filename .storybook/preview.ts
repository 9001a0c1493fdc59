import type { Preview } from '@storybook/web-components-vite';
import '../src/index.js';

export default {
  tags: ['autodocs'],
  globalTypes: {
    scheme: { toolbar: { title: 'Colour scheme', icon: 'mirror', items: ['light', 'dark'] } },
    direction: { toolbar: { title: 'Direction', icon: 'transfer', items: ['ltr', 'rtl'] } },
  },
  initialGlobals: { scheme: 'light', direction: 'ltr' },
  decorators: [
    (story, { globals }) => {
      document.documentElement.style.colorScheme = globals.scheme;
      document.documentElement.dir = globals.direction;
      document.body.style.fontFamily = 'system-ui, sans-serif';
      return story();
    },
  ],
} satisfies Preview;
