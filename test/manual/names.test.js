import { describe, expect, it } from 'vitest';
import { customPropertyProblems } from './support/check-css.js';
import { CUSTOM_PROPERTIES, ELEMENTS } from './support/elements.js';
import { filesIn, matches, PAGES, parsePage, read } from './support/pages.js';
import { program } from './support/snippets.js';

const pageAt = (name) => PAGES.find(({ path }) => path === `docs/${name}.md`);

/** A name counts where it is inline code by itself, or starts a call, a tag or an attribute there. */
function missingFrom(pages, names) {
  const shown = pages.flatMap(({ spans }) =>
    spans.map((span) => /^(?:<|store\.)?([\w$/.-]+)(?:$|[(=>])/.exec(span)?.[1]),
  );
  expect(names).not.toEqual([]);
  return names.filter((name) => !shown.includes(name));
}

describe('the manual leaves out no', () => {
  it.each(program.exports)('export of %s', (entry, names) => {
    expect(
      missingFrom(entry.endsWith('/adapters') ? ['api', 'backends'].map(pageAt) : [pageAt('api')], [entry, ...names]),
    ).toEqual([]);
  });

  it.each(['ConversationStore', 'StoreOptions', 'ConnectOptions'])('member of %s', (type) => {
    expect(missingFrom([pageAt('api')], program.membersOf(type))).toEqual([]);
  });

  it('field of the server’s config', () => {
    expect(missingFrom([pageAt('server')], program.membersOf('ServerOptions'))).toEqual([]);
  });

  it.each(Object.entries(ELEMENTS))('attribute, property, event or slot of <%s>', (tag, element) => {
    const { attributes, properties, events, slots } = element;
    expect(missingFrom([pageAt('api')], [tag, ...attributes, ...properties, ...events])).toEqual([]);
    if (slots.length > 0) expect(missingFrom([pageAt('theming')], slots)).toEqual([]);
  });

  it('part', () => {
    const described = Object.values(ELEMENTS).flatMap(({ parts }) => parts);
    const drawn = filesIn('src', /\.ts$/).flatMap((file) => matches(read(file), /\bpart(?:="|: ')([\w-]+)/g));
    expect(missingFrom([pageAt('theming')], [...new Set([...described, ...drawn])])).toEqual([]);
  });

  it('custom property', () => {
    // The colours between the first and the last are given as a range.
    const listed = CUSTOM_PROPERTIES.filter((name) => !/agent-[2-7]$/.test(name));
    expect(missingFrom([pageAt('theming')], listed)).toEqual([]);
  });
});

function inventedNames({ spans }) {
  const members = program.membersOf('ConversationStore');
  const used = spans.flatMap((span) => matches(span, /\bstore\.(?!md\b|js\b)([\w$]+)/g));
  return [...used.filter((name) => !members.includes(name)), ...customPropertyProblems(spans.join(' '))];
}

it.each(PAGES)('the sentences of $path name only real custom properties and members of the store', (page) => {
  expect(inventedNames(page)).toEqual([]);
});

it('a name that is left out, or made up, is found', () => {
  const page = parsePage('new.md', 'Call `send(text)` or `store.stopAll()`, then retry. Set `--roundtable-gap`.');
  expect(missingFrom([page], ['send', 'stop', 'retry', 'text'])).toEqual(['stop', 'retry', 'text']);
  expect(inventedNames(page)).toEqual(['stopAll', 'Nothing reads --roundtable-gap.']);
});
