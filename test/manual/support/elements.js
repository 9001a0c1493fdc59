// What the built elements offer to a page.
import { LIST_PARTS } from '../../../dist/lib/elements/agent-list/agent-list.js';
import { SELECTOR_PARTS } from '../../../dist/lib/elements/chat-mode-selector/chat-mode-selector.js';
import { PANEL_PARTS } from '../../../dist/lib/elements/conversation-panel/conversation-panel.js';
import { filesIn, matches, read } from './pages.js';

const names = (list = []) => list.map(({ name }) => name).filter(Boolean);

/** The manifest names each part once. These have the second names too, such as `enabled`. */
const FORWARDED = {
  'agent-list': LIST_PARTS,
  'chat-mode-selector': SELECTOR_PARTS,
  'conversation-panel': PANEL_PARTS,
  'agent-roundtable': [LIST_PARTS, SELECTOR_PARTS, PANEL_PARTS].join(),
};

function describe({ tagName, attributes, members, events, slots, cssParts = [] }) {
  const secondNames = cssParts.flatMap(({ description }) => matches(description, /also has `([\w-]+)`/g));
  return {
    attributes: names(attributes),
    properties: names(members.filter(({ kind, attribute }) => kind === 'field' && !attribute)),
    events: names(events),
    slots: names(slots),
    parts: [...new Set([...names(cssParts), ...secondNames, ...matches(FORWARDED[tagName] ?? '', /[\w-]+/g)])],
  };
}

export const ELEMENTS = Object.fromEntries(
  JSON.parse(read('dist/custom-elements.json'))
    .modules.flatMap(({ declarations }) => declarations)
    .filter(({ tagName }) => tagName)
    .map((element) => [element.tagName, describe(element)]),
);

export const CUSTOM_PROPERTY = /--roundtable-[\w-]*/g;

/** An agent's colour is read by its number, which the code adds. */
const AGENT_COLORS = Array.from({ length: 8 }, (_, index) => `--roundtable-agent-${index + 1}`);

export const CUSTOM_PROPERTIES = [
  ...new Set(filesIn('dist/lib', /\.js$/).flatMap((file) => matches(read(file), CUSTOM_PROPERTY))),
].flatMap((name) => (name === '--roundtable-agent-' ? AGENT_COLORS : name));
