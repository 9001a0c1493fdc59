import type { ArgTypes } from '@storybook/web-components-vite';
import { backendNames } from '../src/setup/backends.js';
import { $chatModes } from '../src/entries/store.js';

interface Entry {
  name: string;
  description?: string;
  type?: { text: string };
  default?: string;
  /** On a property that has an attribute. */
  attribute?: string;
}

type Section = 'attributes' | 'members' | 'events' | 'slots' | 'cssProperties' | 'cssParts';
type Declaration = Partial<Record<Section, Entry[]>> & { tagName?: string; description?: string };

/** The manifest, put here by vite.config.ts. */
declare const CUSTOM_ELEMENTS: { modules: { declarations: Declaration[] }[] };

const declarations = CUSTOM_ELEMENTS.modules.flatMap((module) => module.declarations);

/** The attributes for which a text field would be a poor control. */
const CONTROLS: ArgTypes = {
  backend: { control: { type: 'select' }, options: backendNames() },
  mode: { control: { type: 'select' }, options: $chatModes.get().map(({ name }) => name) },
  replies: { control: { type: 'inline-radio' }, options: ['one', 'round'] },
  color: { control: { type: 'color' } },
  temperature: { control: { type: 'number', min: 0, step: 0.1 } },
};

export function declarationOf(tag: string): Declaration {
  return declarations.find(({ tagName }) => tagName === tag) ?? {};
}

/** Storybook's own table gives a name one row, and here a part may be called what an attribute or a slot is. */
export function apiTable(tag: string): ArgTypes {
  const { attributes = [], members = [], events, slots, cssProperties, cssParts } = declarationOf(tag);
  const textField = { control: { type: 'text' } };
  const attributeControl = ({ name, type }: Entry): object =>
    CONTROLS[name] ?? (type?.text.startsWith('boolean') ? { control: { type: 'boolean' } } : textField);
  const properties = members.filter(({ attribute }) => !attribute);
  return {
    ...rows('attributes', attributes, (name) => name, attributeControl),
    ...rows('properties', properties, (name) => `.${name}`),
    ...rows('events', events, (name) => `@${name}`),
    ...rows('slots', slots, (name) => (name ? `slot="${name}"` : 'default slot')),
    ...rows(
      'custom properties',
      cssProperties,
      (name) => name,
      () => textField,
    ),
    ...rows('parts', cssParts, (name) => `::part(${name})`),
  };
}

function rows(
  category: string,
  entries: Entry[] = [],
  spell: (name: string) => string,
  controlOf = (_entry: Entry): object => ({ control: false }),
): ArgTypes {
  return Object.fromEntries(
    entries.map((entry) => {
      const name = spell(entry.name);
      const table = {
        category,
        type: { summary: entry.type?.text.replace(/ \| (null|undefined)/g, '') },
        defaultValue: { summary: entry.default },
      };
      return [name, { name, description: entry.description, table, ...controlOf(entry) }];
    }),
  );
}
