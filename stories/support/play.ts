// What the `play` functions do and check. Testing Library's queries stop at a shadow root, and these do not.
import { expect } from 'storybook/test';
import { languageFileFor, translatorFor } from '../../src/language/index.js';

const POLL_MS = 10;
const PATIENCE_MS = 15_000;

/** Part names, such as `agent next`, or a CSS selector in brackets, such as `(dialog input)`. */
type Target = string;

function* descendants(root: ParentNode): Generator<Element> {
  for (const element of root.querySelectorAll('*')) {
    yield element;
    if (element.shadowRoot) yield* descendants(element.shadowRoot);
  }
}

/** The story's elements that are on show now and hold `text`. */
export function all(target: Target, text = ''): HTMLElement[] {
  const selector = target.startsWith('(') ? `:is${target}` : target.replace(/ ?(\S+)/g, '[part~=$1]');
  return [...descendants(document.querySelector('#storybook-root') as Element)].filter(
    (element) => element.matches(selector) && element.textContent.includes(text) && element.checkVisibility(),
  ) as HTMLElement[];
}

export async function until<Value>(read: () => Value | undefined | false, what: string): Promise<Value> {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS;) {
    const value = read();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  throw new Error(`The story never showed ${what}.`);
}

/**
 * Waits for a match, since much of the widget loads on first use, and gives the last one. A `text` of the interface is
 * also found in the toolbar's language.
 */
export async function find(target: Target, text = ''): Promise<HTMLElement> {
  const lang = document.querySelector<HTMLElement>('#storybook-root .story')?.lang ?? '';
  await languageFileFor(lang)?.require();
  const t = translatorFor(lang);
  return until(() => all(target, t(text)).at(-1) ?? all(target, text).at(-1), `${target} ${text}`);
}

export async function sees(target: Target, text = ''): Promise<void> {
  await expect(await find(target, text)).toBeVisible();
}

export async function seesCount(target: Target, count: number): Promise<void> {
  await until(() => all(target).length === count, `${count} of ${target}`);
  await expect(all(target)).toHaveLength(count);
}

export async function press(target: Target, text = ''): Promise<void> {
  const control = await find(target, text);
  control.focus();
  control.click();
}

/** Opens the menu of a button, and presses the entry with these words. */
export async function choose(button: Target, entry: string): Promise<void> {
  await press(button);
  await press('([part=menu] button)', entry);
}

export async function type(target: Target, text: string): Promise<void> {
  const field = (await find(target)) as HTMLInputElement;
  field.focus();
  field.value = text;
  field.dispatchEvent(new InputEvent('input', { data: text, bubbles: true, composed: true }));
}

/** With Ctrl, because on a touch screen Enter alone starts a new line. */
export async function send(text: string): Promise<void> {
  await type('composer', text);
  (await find('composer')).dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', ctrlKey: true, bubbles: true }));
}

/** Waits until this many replies have ended, and checks who wrote them. */
export async function seesRepliesBy(...names: string[]): Promise<void> {
  const ended = (): HTMLElement[] => all('(article.agent:not(.streaming) [part=author])');
  await until(() => ended().length >= names.length, `${names.length} replies`);
  await expect(ended().map(({ textContent }) => textContent)).toEqual(names);
}
