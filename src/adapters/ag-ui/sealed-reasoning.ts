import type { InputMessage } from './message.js';

/** A thread keeps only the latest, so that its state does not grow with it. */
const MAX_SEALED = 20;

/** An encrypted value for the message or call with this id. A message of reasoning also says where it stood. */
export type Sealed = { id: string; encryptedValue: string; content?: string; before?: string };

/** Collects a run's encrypted reasoning, which only the backend can read and which it needs back. */
export class SealedReasoning {
  readonly #values = new Map<string, string>();
  readonly #thoughts = new Map<string, Pick<Sealed, 'content' | 'before'>>();
  readonly #spoken = new Set<string>();
  #thoughtId = '';

  think(id = this.#thoughtId, text = ''): void {
    this.#thoughtId = id;
    const thought = this.#thoughts.get(id) ?? {};
    thought.content = (thought.content ?? '') + text;
    this.#thoughts.set(id, thought);
  }

  /** The reasoning so far led to this message. */
  speak(messageId: string): void {
    this.#spoken.add(messageId);
    for (const thought of this.#thoughts.values()) thought.before ??= messageId;
  }

  seal(id: string, value: string, isCall: boolean): void {
    // Reasoning that is withheld has no events but this one.
    if (!isCall && !this.#spoken.has(id)) this.think(id);
    this.#values.set(id, value);
  }

  after(earlier: readonly Sealed[]): Sealed[] {
    const added = [...this.#values].map(([id, encryptedValue]) => ({ id, encryptedValue, ...this.#thoughts.get(id) }));
    return [...earlier.filter(({ id }) => !this.#values.has(id)), ...added].slice(-MAX_SEALED);
  }
}

export function withSealed(messages: readonly InputMessage[], sealed: readonly Sealed[]): InputMessage[] {
  const valueOf = (id: string): string | undefined => sealed.find((each) => each.id === id)?.encryptedValue;
  return messages.flatMap((message) => [
    ...sealed.flatMap(({ before, ...thought }) => (before === message.id ? { ...thought, role: 'reasoning' } : [])),
    {
      ...message,
      encryptedValue: valueOf(message.id),
      toolCalls: message.toolCalls?.map((call) => ({ ...call, encryptedValue: valueOf(call.id) })),
    },
  ]);
}
