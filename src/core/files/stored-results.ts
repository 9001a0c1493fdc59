/** A growing reply is saved again and again. Until it has ended, its large tool results are kept apart and written once. */
import type { Message, Part, StoredValue, ToolPart } from '../types/index.js';

const MAX_INLINE_LENGTH = 4000;

/** Only a storage ever sees `storedOutput`. */
type StoredCall = ToolPart & { storedOutput?: StoredValue };

/** The results that a record has apart. It may be damaged. */
export function storedResultsIn(record: Message | null): StoredValue[] {
  if (record?.status !== 'streaming' || !Array.isArray(record.parts)) return [];
  return record.parts.flatMap((part?: StoredCall) => (part?.storedOutput?.id ? part.storedOutput : []));
}

/** Gives the record to store for a message. Each result is handed to `keep` once in its turn. */
export class ResultKeeper {
  readonly #kept = new WeakMap<Part, { turnId?: string; value: StoredValue }>();

  /** `isThere` tells whether a value that was kept still is. */
  async recordOf(
    message: Message,
    keep: (bytes: Uint8Array<ArrayBuffer>) => Promise<string>,
    isThere: (value: StoredValue) => boolean = () => true,
  ): Promise<Message> {
    const { status, turnId } = message;
    if (status !== 'streaming' || !message.parts) return message;
    const parts: (Part | StoredCall)[] = [];
    for (const part of message.parts) {
      const known = this.#kept.get(part);
      let value = known && known.turnId === turnId && isThere(known.value) ? known.value : undefined;
      const json = !value && part.type === 'tool' && JSON.stringify(part.output ?? null);
      if (json && json.length > MAX_INLINE_LENGTH) {
        const bytes = new TextEncoder().encode(json);
        value = { id: await keep(bytes), bytes: bytes.length };
        this.#kept.set(part, { turnId, value });
      }
      parts.push(value ? { ...(part as ToolPart), output: undefined, storedOutput: value } : part);
    }
    return { ...message, parts };
  }
}

/** The message as it was before its results were kept apart. `read` gives a value as text, if it is still there. */
export async function withResults(
  record: Message,
  read: (value: StoredValue) => Promise<string | undefined>,
): Promise<Message> {
  if (storedResultsIn(record).length === 0) return record;
  const parts: Part[] = [];
  for (const part of record.parts ?? []) {
    const { storedOutput, ...call } = { ...(part as StoredCall) };
    const json = storedOutput && (await read(storedOutput));
    parts.push(storedOutput ? { ...call, ...(json && { output: JSON.parse(json) }) } : part);
  }
  return { ...record, parts };
}
