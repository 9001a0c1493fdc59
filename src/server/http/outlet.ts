import type { ServerResponse } from 'node:http';
import type { Outlet } from '../rooms/index.js';

const encoder = new TextEncoder();

/** The body of a standard `Response`. */
export class StreamOutlet implements Outlet {
  readonly body: ReadableStream<Uint8Array>;
  onGone?: () => void;

  #controller!: ReadableStreamDefaultController<Uint8Array>;

  constructor() {
    this.body = new ReadableStream<Uint8Array>(
      {
        start: (controller) => void (this.#controller = controller),
        cancel: () => this.onGone?.(),
      },
      { highWaterMark: 0, size: (chunk) => chunk.length },
    );
  }

  get backlog(): number {
    return -(this.#controller.desiredSize ?? 0);
  }

  write(text: string): void {
    this.#controller.enqueue(encoder.encode(text));
  }

  end(): void {
    this.#controller.close();
  }

  abort(reason: Error): void {
    this.#controller.error(reason);
  }
}

/** Node's own response, which spares each token an encoding, a queue and two promises. */
export class NodeOutlet implements Outlet {
  onGone?: () => void;

  readonly #response: ServerResponse;
  readonly #headers: Headers;

  constructor(response: ServerResponse, headers: Headers) {
    this.#response = response.on('close', () => this.onGone?.());
    this.#headers = headers;
  }

  get backlog(): number {
    return this.#response.writableLength;
  }

  write(text: string): void {
    const response = this.#response;
    // Not before, since until then the request may still be refused.
    if (!response.headersSent) {
      for (const [name, value] of this.#headers) {
        if (name === 'set-cookie') response.appendHeader(name, value);
        else response.setHeader(name, value);
      }
      // The stream then ends with its connection, and a token is one write in place of a chunk's four.
      response.removeHeader('transfer-encoding');
      response.shouldKeepAlive = false;
    }
    response.write(text);
  }

  end(): void {
    this.#response.end();
  }

  abort(): void {
    this.#response.destroy();
  }
}

/** Tells @hono/node-server to leave Node's response alone. */
export function alreadySent(): Response {
  // Where the host app has let it replace the global `Response`, it heeds the header only on a real one, such as a clone.
  return new Response(null, { headers: { 'x-hono-already-sent': 'true' } }).clone();
}
