export interface BackendError extends Error {
  code?: 'context-overflow';
  status?: number;
  /** Set when the same request may yet succeed: the milliseconds that the server asked for, or 0. */
  retryAfter?: number;
}

export const CUT_SHORT = 'The connection closed before the reply was complete. Try again.';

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

/** The error for a failure that a backend reported: in a refused request's body, or inside a stream. */
export function backendError(body: unknown, response?: Response): BackendError {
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
  const happened = status ? `The server answered ${status}` : 'The server reported an error';
  const retry = wait ? `Try again in ${Math.ceil(wait / 1000)} s.` : 'Try again.';
  return Object.assign(new Error(`${happened}${detail}. ${advice || retry}`), {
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

/** Takes secrets out of an error's message, since servers repeat the key that they refuse, and shortens it. */
export function redact(error: unknown, secrets: readonly string[]): unknown {
  if (!(error instanceof Error)) return error;
  let { message } = error;
  // Shorter values, such as "true" and "Bearer", would blank out ordinary words.
  for (const secret of secrets) if (secret.length > 6) message = message.replaceAll(secret, '[hidden]');
  if (message.length > 700) message = `${message.slice(0, 600)}…${message.slice(-99)}`;
  // A new error, because the stack of the old one repeats its message.
  return message === error.message ? error : Object.assign(new Error(message), error);
}

export function tooLarge(what: string, megabytes: number): Error {
  return new Error(`The server sent more than ${megabytes} MB in one ${what}. Check the endpoint.`);
}
