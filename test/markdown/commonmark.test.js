import { tests } from 'commonmark-spec';
import { expect, it, vi } from 'vitest';
import { safeHref } from '../../src/markdown/safe-url.js';
import { shapesOf } from './support.js';

vi.stubGlobal('document', { baseURI: 'https://example.test/' });

const escape = (text) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');
const address = (href) => (href ? ` href="${decodeURI(href.replace(/%(?![\da-f]{2})/gi, '%25'))}"` : '');

/** Writes shapes as the specification does, leaving out the frame around code and the spans within it. */
function toHtml(shape) {
  if (typeof shape === 'string') return escape(shape);
  const { tag, children, attributes: { href, title, start, class: language } = {} } = shape;
  const content = children.map(toHtml).join('');
  if (tag === 'figcaption') return '';
  if (tag === 'figure' || tag === 'span') return content;
  if (tag === 'br' || tag === 'hr') return `<${tag} />`;
  const rest = Object.entries({ title, start, class: language }).map(([name, value]) =>
    value ? ` ${name}="${escape(value)}"` : '',
  );
  return `<${tag}${address(href)}${rest.join('')}>${content}</${tag}>`;
}

/** Addresses become absolute, and a link to an unsafe one keeps only its words. */
const withSafeLinks = (html) =>
  html.replace(/<a href="(.*?)"([^>]*)>/g, (_, href, rest) => {
    const safe = safeHref(href.replaceAll('&amp;', '&').replaceAll('%5C', '\\'));
    return safe ? `<a${address(safe)}${rest}>` : '<a>';
  });

/** Drops white space that cannot be seen: around the tags of blocks and at the ends of lines, outside code. */
const tidy = (html) =>
  html.replace(
    /(<pre>.*?<\/pre>)\s*|\s*(<\/?(?:p|ul|ol|li|blockquote|h\d|hr|br)\b[^>]*>)\s*|\s+(?=<pre>)| *(\n)/gs,
    '$1$2$3',
  );

/** An example passes raw HTML through when its output has a tag from its input, or one that Markdown never makes. */
const hasRawHtml = ({ markdown, html, section }) =>
  /HTML/.test(section) || (markdown.match(/<[a-z/!?][^\s>]*/gi) ?? []).some((tag) => html.includes(tag));

/** The examples that come out otherwise, by their numbers in the specification. */
const KNOWN_DIFFERENCES = {
  "marked drops the rest of a tab that follows a quote's mark": [6],
  'named entities are those of HTML 4': [25],
  'a definition whose target is a bare word is text': [194, 203, 204],
  'a bare address is a link, as on GitHub': [602, 608, 611, 612],
};

it('the CommonMark examples come out as specified, but for raw HTML, images and the known differences', () => {
  const examples = tests.filter((example) => !hasRawHtml(example) && !example.html.includes('<img'));
  const failed = examples.filter(({ markdown, html }) => {
    const actual = shapesOf(markdown.replaceAll('→', '\t')).map(toHtml).join('');
    return tidy(actual) !== tidy(withSafeLinks(html.replaceAll('→', '\t')));
  });
  expect(examples.length).toBeGreaterThan(530);
  expect(failed.map(({ number }) => number)).toEqual(Object.values(KNOWN_DIFFERENCES).flat());
});
