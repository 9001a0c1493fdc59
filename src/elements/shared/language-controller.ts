import type { ReactiveController, ReactiveElement } from 'lit';
import { atom } from 'nanostores';
import { english, type Strings, type Translate } from '../../language/index.js';
import { OnDemand } from '../../loading/index.js';
import { hasSameFields } from './same-fields.js';

const ENGLISH = /^(en(-[a-z]{2})?)?$/i;

const translator = new OnDemand(() => import('../../language/translator.js'));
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

/** Keeps a translator for its host's `lang`. Any language but plain English loads on demand. */
export class LanguageController implements ReactiveController {
  /** Absent until the first language has loaded, so that no English flashes by. */
  t?: Translate;
  readonly #host: ReactiveElement;
  #wanted?: { lang: string; strings?: Strings };
  #unlisten?: () => void;

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
  }

  hostConnected(): void {
    this.#unlisten = $revision.listen(() => this.#host.requestUpdate());
  }

  hostDisconnected(): void {
    this.#unlisten?.();
  }

  /** Called before each render. Returns the translator to render with. */
  choose(strings?: Strings): Translate | undefined {
    const wanted = { lang: languageOf(this.#host), strings };
    if (hasSameFields(wanted, this.#wanted) || (this.t && !this.#host.isConnected)) return this.t;
    this.#wanted = wanted;
    if (!strings && ENGLISH.test(wanted.lang)) return (this.t = english(wanted.lang || undefined));
    void translator
      .load()
      .then((code) => code?.translatorFor(wanted.lang, strings) ?? this.t ?? english())
      .then((translate) => {
        if (wanted === this.#wanted) this.t = translate;
        this.#host.requestUpdate();
      });
    return this.t;
  }
}
