const WCAG_22_AA = { type: 'tag', values: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'] };
/** The only rules whose outcome depends on the colours. */
const COLOUR_RULES = { type: 'rule', values: ['color-contrast', 'link-in-text-block'] };

const SCHEMES = [
  ['light', { colorScheme: 'light', forcedColors: 'none' }, WCAG_22_AA],
  ['dark', { colorScheme: 'dark', forcedColors: 'none' }, COLOUR_RULES],
  ['forced colours', { colorScheme: 'dark', forcedColors: 'active' }, COLOUR_RULES],
];

/** What axe finds wrong with the story on show, in each scheme. */
export async function violations(page) {
  const found = [];
  for (const [scheme, media, runOnly] of SCHEMES) {
    await page.emulateMedia(media);
    found.push(...(await page.evaluate(runAxe, runOnly)).map((violation) => `${scheme}: ${violation}`));
  }
  await page.emulateMedia(SCHEMES[0][1]);
  return found;
}

/** Runs in the page. */
async function runAxe(runOnly) {
  const options = { runOnly, resultTypes: ['violations'], selectors: false, preload: false, iframes: false };
  const { violations } = await globalThis.axe.run('#storybook-root', options);
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.html} ${node.failureSummary}`));
}
