import { checkCss } from './check-css.js';
import { ELEMENTS } from './elements.js';
import { matches } from './pages.js';

const SCRIPT = '<script type="module" src="agent-roundtable.js"></script>';
const GLOBAL_ATTRIBUTE = /^(id|class|style|slot|lang|dir|hidden|title|(aria|data)-.+)$/;

/** Runs in the page. Reads the markup as it was written, before any element has changed it. */
function readMarkup(html) {
  const written = new DOMParser().parseFromString(html, 'text/html');
  const prefix = written.documentElement.dataset.roundtablePrefix;
  const plain = ({ localName }) => (prefix ? localName.replace(`${prefix}-`, '') : localName);
  return [...written.querySelectorAll('head *, body *')].map((element) => ({
    tag: plain(element),
    localName: element.localName,
    isUnknown: element.localName.includes('-')
      ? !customElements.get(element.localName)
      : element instanceof HTMLUnknownElement,
    attributes: element.getAttributeNames(),
    slot: element.slot,
    parent: plain(element.parentElement),
  }));
}

function markupProblems({ tag, localName, isUnknown, attributes, slot, parent }) {
  if (isUnknown && !ELEMENTS[tag]) return [`There is no <${localName}>.`];
  const isKnown = (name) => !ELEMENTS[tag] || ELEMENTS[tag].attributes.includes(name) || GLOBAL_ATTRIBUTE.test(name);
  const problems = attributes.filter((name) => !isKnown(name)).map((name) => `<${tag}> has no attribute "${name}".`);
  if (slot && !ELEMENTS[parent]?.slots.includes(slot)) problems.push(`<${parent}> has no slot "${slot}".`);
  return problems;
}

/** Runs in the page. Waits for the agent's first words or failure, and gives what went wrong. */
async function outcome(widget, name) {
  const { store } = widget;
  for (;;) {
    const [notice] = store.$notices.get();
    const reply = store.$messages.get().find((message) => message.role === 'agent' && message.name === name);
    if (notice || reply?.error) return notice?.detail ?? reply.error;
    if (reply && (reply.text || store.liveParts(reply.id).get().length)) return void store.stop();
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
}

/** Addresses each agent from the composer, and sees its answer in the thread. A transcript has answers already. */
async function answerProblems(widget) {
  const names = await widget.evaluate(async (element) => {
    await customElements.whenDefined(element.localName);
    await element.store.ready;
    return element.store.$agents.get().map(({ name }) => name);
  });
  if ((await widget.getAttribute('view')) === 'transcript') {
    await widget.locator('[part~=agent-message] [part~=body]', { hasText: /\S/ }).first().waitFor();
    return [];
  }
  if (names.length === 0) return ['The widget has no agents.'];
  const launcher = widget.locator('[part~=launcher]');
  if (await widget.evaluate((element) => element.hasAttribute('launcher'))) await launcher.click();
  const composer = widget.locator('[part~=composer]');
  for (const [index, name] of names.entries()) {
    await composer.fill(`@${name} Hello.`);
    await widget.locator('[part~=send]').click();
    const problem = await widget.evaluate(outcome, name);
    if (problem) return [problem];
    await widget.locator('[part~=agent-message] [part~=body]', { hasText: /\S/ }).nth(index).waitFor();
  }
  return [];
}

/** The scripts that stand in a snippet, as snippets of their own. */
export const scriptsIn = ({ name, text }) =>
  matches(text, /<script[^>]*>(.*?)<\/script>/gs)
    .filter((script) => script.trim())
    .map((script) => ({ name: `${name}, its script`, language: 'js', text: script }));

export async function checkHtml({ text }, site) {
  const html = `<!doctype html>${text}${/agent-roundtable[\w.]*\.js/.test(text) ? '' : SCRIPT}`;
  const { page, complaints } = await site.visit(html);
  try {
    const elements = await page.evaluate(readMarkup, html);
    const styles = matches(text, /<style>(.*?)<\/style>/gs);
    const faults = [...elements.flatMap(markupProblems), ...styles.flatMap((text) => checkCss({ text }))];
    if (faults.length || complaints.length) return [...faults, ...complaints];

    const roundtable = elements.find(({ tag }) => tag === 'agent-roundtable');
    if (!roundtable) return ['There is no <agent-roundtable> to answer.'];
    const problems = [];
    for (const widget of await page.locator(roundtable.localName).all())
      problems.push(...(await answerProblems(widget)));
    return [...problems, ...complaints];
  } finally {
    await page.close();
  }
}
