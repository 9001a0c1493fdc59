import { BackendError } from './errors.js';
import { parseOrKeep } from './json.js';

const MAX_REASON_LENGTH = 600;

const TOO_LARGE =
  /context.(size|length|window|limit|overflow)|(prompt|input|request|payload|entity|string)( is|.was)?.too.(long|large|big)|maximum prompt length|input token count|reduce the length of the messages|exceeded model token limit|image exceeds/i;
/** Any other 429 is about the rate of requests, whatever it says of tokens. */
const TOO_LARGE_FOR_THE_RATE = /request too large/i;
const ABOUT_PICTURES = /image|vision|multi-?modal|content\W* must be a string/i;

/** What an error has to know of the request. */
export interface Asked {
  /** What it must not quote. */
  secrets: readonly string[];
  hasPictures?: boolean;
}

/** Finds the words in an error body, whichever of the usual shapes it has. */
function reasonIn(body: unknown, depth = 0): string {
  if (typeof body === 'string') return body;
  if (!body || depth > 6) return '';
  if (Array.isArray(body)) return body.map((item) => reasonIn(item, depth + 1)).join('; ');
  const { error, message, detail, msg, metadata } = body as Record<string, unknown>;
  // A gateway gives the words of the provider behind it apart.
  const { raw } = (metadata ?? {}) as { raw?: unknown };
  const original = reasonIn(typeof raw === 'string' ? parseOrKeep(raw) : raw, depth + 1);
  return [reasonIn(message ?? error ?? detail ?? msg, depth + 1), original].filter(Boolean).join(': ');
}

/** A validator's words do not name the fields that they are about. */
function placesIn(json: string): string {
  const places = new Set(
    [...json.matchAll(/"loc":\[([^[\]]*)]/g)].map(([, path = '']) => path.replaceAll('"', '').replaceAll(',', '.')),
  );
  return places.size > 0 ? ` (${[...places].slice(0, 5).join(', ')})` : '';
}

function requestedWait(headers: Headers, json: string): number {
  const after = headers.get('retry-after') ?? '';
  const inBody = /retryDelay\W+([\d.]+)s/.exec(json)?.[1];
  const wait =
    Number(headers.get('retry-after-ms')) ||
    Number(after) * 1000 ||
    Date.parse(after) - Date.now() ||
    Number(inBody) * 1000;
  return wait > 0 ? wait : 0;
}

/** Takes secrets out of a server's words, since servers repeat the key that they refuse, and shortens them. */
function redact(words: string, secrets: readonly string[]): string {
  // Shorter values, such as "true" and "Bearer", would blank out ordinary words.
  for (const secret of secrets) if (secret.length > 6) words = words.replaceAll(secret, '[hidden]');
  return words.length > MAX_REASON_LENGTH ? `${words.slice(0, MAX_REASON_LENGTH)}…` : words;
}

/** Says what went wrong and what to do, from the body of a refused request or, with no `response`, of a failed stream. */
export function refusalOf(body: unknown, { secrets, hasPictures }: Asked, response?: Response): BackendError {
  // Some errors repeat the request, whose words say nothing about the failure.
  const json = JSON.stringify(body, (key, value: unknown) => (key === 'input' ? undefined : value)) ?? '';
  const words = (reasonIn(body) || json).trim().replace(/\.$/, '') + placesIn(json);
  // A proxy's error page says nothing that its status does not.
  const reason = /^(<|""$)/.test(words) ? '' : redact(words, secrets);
  const status = response?.status;
  const answer = status ? [status, reason].filter(Boolean).join(': ') : `"${reason}"`;
  const details = { status, reason, param: /"param":"([\w.[\]]{1,80})"/.exec(json)?.[1] };
  const refusal = (code: ConstructorParameters<typeof BackendError>[0]): BackendError =>
    new BackendError(code, { answer }, details);

  if (status === 413 || (status === 429 ? TOO_LARGE_FOR_THE_RATE : TOO_LARGE).test(json)) {
    return refusal('context-overflow');
  }
  if (status === 402 || json.includes('insufficient_quota')) return refusal('backend-quota-spent');
  if (status === 401 || status === 403) return refusal('backend-key-refused');
  // Local servers answer 500 to a picture that they can never read.
  const isPassing = status === 408 || status === 409 || status === 429 || (status ?? 0) > 500;
  if (hasPictures && !isPassing && ABOUT_PICTURES.test(words)) return refusal('pictures-refused');
  if (!response) return new BackendError('backend-failed', { reason: reason || '…' }, details);
  if (!isPassing && status !== 500) return refusal('backend-refused');

  const retryAfter = requestedWait(response.headers, json);
  const values = { answer, ...(retryAfter > 0 && { seconds: Math.ceil(retryAfter / 1000) }) };
  return new BackendError(retryAfter > 0 ? 'backend-busy-for' : 'backend-busy', values, { ...details, retryAfter });
}
