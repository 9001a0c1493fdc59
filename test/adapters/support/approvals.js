import { until } from '../../support/waiting.js';
import { repliesOf } from './store.js';

/** The call that waits for the person, once there is one. */
export function waitingCall(store, matches = () => true) {
  const find = () => {
    const reply = repliesOf(store).findLast(({ status }) => status === 'streaming');
    return (
      reply &&
      store
        .liveParts(reply.id)
        .get()
        .find((part) => part.state === 'approval' && matches(part))
    );
  };
  return until(find);
}
