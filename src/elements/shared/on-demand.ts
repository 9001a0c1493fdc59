import type { ConversationStore } from '../../store/index.js';
import { strings } from './strings.js';

/** Uses code that loads on first need. If it does not load, the person is told and the rest goes on working. */
export function onDemand<Code>(
  store: ConversationStore,
  loading: Promise<Code | undefined>,
  use: (code: Code) => void,
): void {
  const report = (): void => store.notify({ kind: 'fault', detail: strings.notLoaded });
  void loading.then((code) => (code ? use(code) : report()), report);
}
