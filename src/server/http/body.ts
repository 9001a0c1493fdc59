import type { IncomingMessage, ServerResponse } from 'node:http';
import type * as v from 'valibot';
import { HttpError, malformed } from '../errors.js';
import { problems } from '../problems.js';
import { validate } from '../../protocol/index.js';

/** Node's own request costs far less to read than a web stream, as long as nothing else has begun to read it. */
function chunksOf(request: Request, incoming?: IncomingMessage): AsyncIterable<Uint8Array> | Uint8Array[] {
  if (incoming?.readableFlowing === null && !incoming.readableDidRead)
    return incoming.iterator({ destroyOnReturn: false });
  return request.body?.values({ preventCancel: true }) ?? [];
}

interface Incoming {
  req: { raw: Request };
  env: { response?: ServerResponse };
}

/** Reads a body of this type, and stops reading as soon as it is too large. A form on another site can send neither type. */
export async function readBytes(
  { req: { raw: request }, env }: Incoming,
  type: 'application/json' | 'application/octet-stream',
  maxBytes: number,
  tooLarge: () => HttpError,
): Promise<Buffer> {
  const givenType = request.headers.get('content-type')?.split(';')[0]?.trim().toLowerCase();
  if (givenType !== type) throw malformed(`Send the body as ${type}.`, 415);
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge();

  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of chunksOf(request, env.response?.req)) {
      size += chunk.length;
      if (size > maxBytes) break;
      chunks.push(chunk);
    }
  } catch {
    throw malformed('The body broke off.');
  }
  if (size > maxBytes) throw tooLarge();
  return Buffer.concat(chunks);
}

function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw malformed('The body is not JSON.');
  }
}

/** Reads and checks a JSON body. */
export async function readBody<Schema extends v.GenericSchema>(
  incoming: Incoming,
  schema: Schema,
  maxBytes: number,
): Promise<v.InferOutput<Schema>> {
  const tooLarge = (): HttpError =>
    new HttpError(413, problems.failure('server-request-too-large', { bytes: maxBytes }));
  const data = parseJson(await readBytes(incoming, 'application/json', maxBytes, tooLarge));
  return validate(schema, data, (problem) => malformed(`The server cannot take that: ${problem}`));
}
