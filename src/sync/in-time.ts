import { within } from '../http/index.js';
import { problems } from './problems.js';

const SECONDS = 10;
/** An import or an export gets another second for each so many of its messages. */
const MESSAGES_A_SECOND = 1000;

/** A storage that never answers counts as failing. */
export async function inTime<Result>(call: () => Promise<Result>, messages = 0): Promise<Result> {
  const seconds = SECONDS + Math.floor(Math.max(0, messages) / MESSAGES_A_SECOND);
  return within(seconds * 1000, call(), () => {
    throw problems.error('storage-silent', { seconds });
  });
}
