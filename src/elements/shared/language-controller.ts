import type { ReactiveController, ReactiveElement } from 'lit';
import { atom } from 'nanostores';
import {
  $registeredStrings,
  languageFileFor,
  translatorFor,
  type Strings,
  type Translate,
} from '../../language/index.js';
import { hasSameFields } from './same-fields.js';

const $revision = atom(0);
let observer: MutationObserver | undefined;

/** Has every element look at its language and its strings again. */
export function reviseLanguage(): void {
  $revision.set($revision.get() + 1);
}

/** The nearest `lang`, through shadow roots. From then on a change to it is noticed. */
function languageOf(element: Element): string {
  const root = element.getRootNode() as ShadowRoot;
  (observer ??= new MutationObserver(reviseLanguage)).observe(root, { subtree: true, attributeFilter: ['lang'] });
  return element.closest<HTMLElement>('[lang]')?.lang ?? (root.host ? languageOf(root.host) : '');
}

/** Keeps a translator for its host's `lang`. */
export class LanguageController implements ReactiveController {
  /** Absent until the first language has loaded or failed to, so that no English flashes by. */
  t?: Translate;
  readonly #host: ReactiveElement;
  /** What `t` was made from. */
  #sources?: object;
  #listeners: (() => void)[] = [];

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
  }

  hostConnected(): void {
    this.#listeners = [$revision.listen(this.#redraw), $registeredStrings.listen(this.#redraw)];
  }

  hostDisconnected(): void {
    for (const unlisten of this.#listeners) unlisten();
  }

  /** Called before each render. Returns the translator to render with. */
  choose(strings?: Strings): Translate | undefined {
    if (this.t && !this.#host.isConnected) return this.t;
    const lang = languageOf(this.#host);
    const file = languageFileFor(lang);
    const sources = { lang, strings, shipped: file?.need(this.#redraw), registered: $registeredStrings.get() };
    if (file?.pending || hasSameFields(sources, this.#sources)) return this.t;
    this.#sources = sources;
    return (this.t = translatorFor(lang, strings));
  }

  readonly #redraw = (): void => this.#host.requestUpdate();
}
