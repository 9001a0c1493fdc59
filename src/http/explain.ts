import type { Connection } from './connection.js';
import { whatHappened, type BackendError, type ReportedFailure } from './errors.js';
import { readAll } from './json.js';

const MAX_BODY_LENGTH = 65_536;

const CONTEXT_OVERFLOW = /context.(size|length|window|limit|overflow)|(prompt|input) is too long|input token count/i;

/** Finds the words in an error body, whichever of the usual shapes it has. */
function reasonIn(body: unknown, depth = 0): string {
  if (typeof body === 'string') return body;
  if (!body || depth > 4) return '';
  if (Array.isArray(body)) return body.map((item) => reasonIn(item, depth + 1)).join('; ');
  const { error, message, detail, msg } = body as Record<string, unknown>;
  return reasonIn(message ?? error ?? detail ?? msg, depth + 1);
}

function adviceFor(status: number): string {
  if (status === 401 || status === 403) return 'Check the API key.';
  if (status === 402) return 'Check the billing of the account.';
  if (status === 408 || status === 409 || status === 429 || status >= 500) return '';
  return 'Check the endpoint and the model.';
}

/** Says what went wrong and what to do, from the body of a refused request or from a failure inside a stream. */
export async function explain(
  failure: Connection | ReportedFailure,
  secrets: readonly string[],
): Promise<BackendError> {
  const [body, response] =
    'response' in failure ? [await readAll(failure, MAX_BODY_LENGTH), failure.response] : [failure.body];
  const raw = JSON.stringify(body) ?? '';
  const status = response?.status;
  const overflows = status !== 429 && CONTEXT_OVERFLOW.test(raw);
  const advice = overflows
    ? 'Shorten the conversation or give the model more context.'
    : adviceFor(raw.includes('insufficient_quota') ? 402 : (status ?? 500));
  const wait = response && requestedWait(response.headers);
  const reason = (reasonIn(body) || raw).trim().replace(/\.$/, '');
  // A proxy's error page says nothing that its status does not.
  const detail = /^(<|""$|$)/.test(reason) ? '' : `: ${reason}`;
  const retry = wait ? `Try again in ${Math.ceil(wait / 1000)} s.` : 'Try again.';
  return Object.assign(new Error(redact(`${whatHappened(response)}${detail}. ${advice || retry}`, secrets)), {
    status,
    code: overflows ? ('context-overflow' as const) : undefined,
    retryAfter: advice ? undefined : wait,
  });
}

function requestedWait(headers: Headers): number {
  const after = headers.get('retry-after') ?? '';
  const wait = Number(headers.get('retry-after-ms')) || Number(after) * 1000 || Date.parse(after) - Date.now();
  return wait > 0 ? wait : 0;
}

/** Takes secrets out of a message, since servers repeat the key that they refuse, and shortens it. */
function redact(message: string, secrets: readonly string[]): string {
  // Shorter values, such as "true" and "Bearer", would blank out ordinary words.
  for (const secret of secrets) if (secret.length > 6) message = message.replaceAll(secret, '[hidden]');
  return message.length > 700 ? `${message.slice(0, 600)}…${message.slice(-99)}` : message;
}
