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

/** Reads and checks a JSON body, and stops reading as soon as it is too large. */
export async function readBody<Schema extends v.GenericSchema>(
  { req: { raw: request }, env }: { req: { raw: Request }; env: { response?: ServerResponse } },
  schema: Schema,
  maxBytes: number,
): Promise<v.InferOutput<Schema>> {
  // A form on another site cannot send this type.
  if (!/^application\/json\b/i.test(request.headers.get('content-type') ?? '')) {
    throw malformed('Send the body as application/json.', 415);
  }
  const tooLarge = (): HttpError =>
    new HttpError(413, problems.failure('server-request-too-large', { bytes: maxBytes }));
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge();

  const chunks: Uint8Array[] = [];
  let size = 0;
  let data: unknown;
  try {
    for await (const chunk of chunksOf(request, env.response?.req)) {
      size += chunk.length;
      if (size > maxBytes) break;
      chunks.push(chunk);
    }
    if (size <= maxBytes) data = JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch {
    throw malformed('The body is not JSON.');
  }
  if (size > maxBytes) throw tooLarge();
  return validate(schema, data, (problem) => malformed(`The server cannot take that: ${problem}`));
}
