import { resultIn, type DataPart, type Message } from '../core/index.js';
import type { ConversationStore } from './types/index.js';

/** Tells of each result that is added to the thread. One that is loaded, or that comes back with a version, is no news. */
export function onResult(
  { $messages }: Pick<ConversationStore, '$messages'>,
  listener: (result: DataPart, message: Message) => void,
): () => void {
  let last = $messages.get().at(-1);
  return $messages.listen((messages) => {
    const before = last;
    last = messages.at(-1);
    const from = before ? messages.findLastIndex(({ id }) => id === before.id) : -1;
    for (const message of from < 0 ? [] : messages.slice(from + 1)) {
      const result = resultIn(message);
      if (result) listener(result, message);
    }
  });
}
