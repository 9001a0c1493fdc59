import type { AgentUpdateEvent, Message } from '../../../core/index.js';
import type { Panel } from '../../../setup/index.js';
import { onResult } from '../../../store/index.js';
import { spokenSentences } from './spoken-text.js';
import { voiceFor, type VoiceNames } from './voices.js';
import { words } from './words.js';

/** A finished reply, unless it was whispered to someone else. */
export function mayRead({ role, status, text, deleted, audience, personId }: Message, { store }: Panel): boolean {
  const isAnothers = !!audience && !!personId && personId !== store.$settings.get().personId;
  return role === 'agent' && status !== 'streaming' && !!text && !deleted && !isAnothers;
}

/** Reads one panel's replies aloud, one after the other. */
export class Reader {
  static get isSupported(): boolean {
    return 'speechSynthesis' in globalThis;
  }

  /** While set, no new reply is read. */
  isHeld = false;
  readonly #panel: Panel;
  readonly #names: VoiceNames;
  #readsNewReplies: boolean;
  /** The first is being read. Stopping replaces the list, which ends the loop that works through it. */
  #queue: Message[] = [];
  #followed?: { store: Panel['store']; unsubscribe(): void };

  constructor(panel: Panel, names: VoiceNames, readsNewReplies: boolean) {
    this.#panel = panel;
    this.#names = names;
    this.#readsNewReplies = readsNewReplies;
    // A browser lists its voices only some time after it is first asked.
    speechSynthesis.getVoices();
  }

  get isOn(): boolean {
    return this.#readsNewReplies || this.#queue.length > 0;
  }

  isReading({ id }: Message): boolean {
    return this.#queue[0]?.id === id;
  }

  toggle(): void {
    this.#readsNewReplies = !this.isOn;
    this.stop();
    this.#panel.requestUpdate();
  }

  readNow(message: Message): void {
    this.stop();
    this.#enqueue(message);
  }

  stop(): void {
    if (!this.#queue.length) return;
    this.#queue = [];
    speechSynthesis.cancel();
    this.#panel.requestUpdate();
  }

  /** Listens to the panel's present store, and falls silent when what it reads has left the thread. */
  keepUp(messages: readonly Message[]): void {
    const { store } = this.#panel;
    if (store !== this.#followed?.store) {
      this.release();
      const stops = [
        store.subscribeToAgentUpdates((event) => this.#handleUpdate(event)),
        // A result's first paragraph says what it is.
        onResult(store, ({ text = '' }, message) =>
          this.#readIfOn([{ ...message, text: text.split('\n\n')[0] ?? '' }]),
        ),
      ];
      this.#followed = { store, unsubscribe: () => stops.forEach((stop) => stop()) };
    }
    const isGone = ({ id }: Message): boolean => !messages.findLast((each) => each.id === id && !each.deleted);
    if (this.#queue.some(isGone)) this.stop();
  }

  release(): void {
    this.stop();
    this.#followed?.unsubscribe();
    this.#followed = undefined;
  }

  #handleUpdate({ turnId, status }: AgentUpdateEvent): void {
    if (status === 'stopped') return this.stop();
    if (status !== 'complete') return;
    this.#readIfOn(
      this.#panel.store.$messages.get().filter((reply) => reply.turnId === turnId && !reply.phase?.folded),
    );
  }

  #readIfOn(messages: readonly Message[]): void {
    // Two tabs of one conversation would talk over each other.
    if (!this.#readsNewReplies || this.isHeld || document.hidden) return;
    for (const message of messages) if (mayRead(message, this.#panel)) this.#enqueue(message);
  }

  #enqueue(message: Message): void {
    const queue = this.#queue;
    if (queue.push(message) === 1) void this.#panel.attempt(() => this.#workThrough(queue));
    this.#panel.requestUpdate();
  }

  async #workThrough(queue: Message[]): Promise<void> {
    try {
      for (let message; queue === this.#queue && (message = queue[0]); queue.shift()) {
        for (const sentence of await spokenSentences(message.text, this.#panel)) {
          if (queue === this.#queue) await this.#say(sentence, message);
        }
      }
    } finally {
      queue.length = 0;
      this.#panel.requestUpdate();
    }
  }

  #say(sentence: string, message: Message): Promise<void> {
    const { store, t } = this.#panel;
    const choices = { agents: store.$agents.get(), names: this.#names, lang: t.locale ?? navigator.language };
    const utterance = Object.assign(new SpeechSynthesisUtterance(sentence), voiceFor(message, choices));
    return new Promise((resolve, reject) => {
      utterance.onend = () => resolve();
      utterance.onerror = ({ error }) => {
        if (error === 'canceled' || error === 'interrupted') resolve();
        else reject(new Error(t(words.notRead, error)));
      };
      speechSynthesis.speak(utterance);
    });
  }
}
