import { within } from '../../http/index.js';
import type { Database } from '../database/index.js';

const PATIENCE_MS = 2000;

export const isHealthCheck = ({ method, url }: Request): boolean =>
  ['GET', 'HEAD'].includes(method) && /\/health\/?$/.test(new URL(url).pathname);

export function healthResponse(isHealthy: boolean): Response {
  return new Response(isHealthy ? 'ok' : 'unavailable', {
    status: isHealthy ? 200 : 503,
    headers: { 'cache-control': 'no-store' },
  });
}

/** Gives a function that tells whether the database answers. Anyone may ask, so callers share one query. */
export function healthOf(database: Database): () => Promise<boolean> {
  let asking: Promise<boolean> | undefined;
  const ask = (): Promise<boolean> => {
    const answered = database.query('select 1 from roundtable_conversations limit 1').then(
      () => true,
      () => false,
    );
    return within(PATIENCE_MS, answered, () => false);
  };
  return () => (asking ??= ask().finally(() => (asking = undefined)));
}
