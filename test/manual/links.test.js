import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, it } from 'vitest';
import { PAGES, parsePage, ROOT } from './support/pages.js';

const targetOf = (page, file) => (file ? posix.join(posix.dirname(page.path), file) : page.path);

/** Links to other sites are not followed. */
function brokenLinks(page) {
  return page.links.filter((link) => {
    if (URL.canParse(link)) return false;
    const [file, anchor] = decodeURI(link).split('#');
    const path = targetOf(page, file);
    if (anchor === undefined) return !existsSync(join(ROOT, path));
    return ![page, ...PAGES].find((each) => each.path === path)?.anchors.includes(anchor);
  });
}

it.each(PAGES)('each link in $path leads to a file, or to a heading of a page', (page) => {
  expect(brokenLinks(page)).toEqual([]);
});

it('the README links to every page', () => {
  const [readme, ...others] = PAGES;
  expect(readme.links).toEqual(expect.arrayContaining(others.map(({ path }) => path)));
});

it('a missing page, picture or heading is found', () => {
  const good = ['#the-chat-agent-tag', '#twice-1', 'server.md#limits', '../examples/react'];
  const broken = ['#twice-2', 'server.md#limit', 'servers.md', 'README.md'];
  const links = [...good, ...broken].map((link) => `| [Text](${link}) |`).join('\n');
  const markdown = `# The \`<chat-agent>\` tag\n## Twice\n## Twice\n| A |\n|-|\n${links}\n\n![Text](gone.png)`;
  expect(brokenLinks(parsePage('docs/new.md', markdown))).toEqual([...broken, 'gone.png']);
});
