import type { Panel } from '../../../setup/index.js';
import { words } from './words.js';

/** TypeScript's own types have its results, and lack the rest. */
interface Recognition {
  lang: string;
  continuous: boolean;
  interimResults: boolean;
  onresult: ((event: { resultIndex: number; results: SpeechRecognitionResultList }) => void) | null;
  onerror: ((event: { error: string }) => void) | null;
  onend: (() => void) | null;
  start(): void;
  stop(): void;
  abort(): void;
}

const browser = globalThis as { [Name in 'SpeechRecognition' | 'webkitSpeechRecognition']?: new () => Recognition };
const recognitionClass = (): (new () => Recognition) | undefined =>
  browser.SpeechRecognition ?? browser.webkitSpeechRecognition;

const REASONS: Partial<Record<string, string>> = {
  'not-allowed': words.microphoneRefused,
  'audio-capture': words.noMicrophone,
  'no-speech': words.nothingHeard,
};

/** No space goes after white space, or in a script that has none. */
const NEEDS_SPACE = /[^\s\u0e00-\u0e7f\u3000-\u9fff\uff00-\uffef]$/;

/** Adds what the person says to their draft. Sending is left to them. */
export class Dictation {
  static get isSupported(): boolean {
    return !!recognitionClass();
  }

  /** Words that the browser may still change. */
  heard = '';
  /** The one whose draft is being dictated. */
  store?: Panel['store'];
  readonly #panel: Panel;
  #recognition?: Recognition;

  constructor(panel: Panel) {
    this.#panel = panel;
  }

  get isOn(): boolean {
    return !!this.#recognition;
  }

  toggle(): void {
    // The last words still arrive after this.
    if (this.#recognition) this.#recognition.stop();
    else this.#start();
  }

  /** Closes the microphone at once. */
  cancel(): void {
    const recognition = this.#recognition;
    if (!recognition) return;
    recognition.onresult = recognition.onerror = recognition.onend = null;
    recognition.abort();
    this.#end();
  }

  #start(): void {
    const { store, t } = this.#panel;
    const recognition = new (recognitionClass() as new () => Recognition)();
    Object.assign(recognition, { lang: t.locale ?? navigator.language, continuous: true, interimResults: true });
    recognition.onresult = ({ results, resultIndex }) => this.#take([...results], resultIndex);
    recognition.onerror = ({ error }) => error === 'aborted' || this.#report(error);
    recognition.onend = () => this.#end();
    recognition.start();
    this.store = store;
    this.#recognition = recognition;
    this.#panel.requestUpdate();
  }

  #take(results: SpeechRecognitionResult[], firstChanged: number): void {
    const textOf = (result: SpeechRecognitionResult): string => result[0]?.transcript ?? '';
    for (const result of results.slice(firstChanged)) if (result.isFinal) this.#addToDraft(textOf(result));
    this.heard = results.flatMap((result) => (result.isFinal ? [] : textOf(result))).join('');
    this.#panel.requestUpdate();
  }

  #addToDraft(said: string): void {
    const draft = this.store?.$draft.get() ?? '';
    if (said.trim()) this.store?.setDraft(draft + (NEEDS_SPACE.test(draft) ? ' ' : '') + said.trim());
  }

  /** What was heard but never confirmed is still what the person said. */
  #end(): void {
    this.#addToDraft(this.heard);
    this.heard = '';
    this.#recognition = undefined;
    this.#panel.requestUpdate();
  }

  #report(error: string): void {
    const { attempt, t } = this.#panel;
    void attempt(() => Promise.reject(new Error(t(REASONS[error] ?? words.notDictated, error))));
  }
}
