import type { ServerEvent } from '../storage/server/protocol.js';

const encoder = new TextEncoder();
const HEARTBEAT = encoder.encode(':\n\n');

export function encodeEvent(event: ServerEvent): Uint8Array {
  return encoder.encode(`data: ${JSON.stringify(event)}\n\n`);
}

/** One client's event stream. A client that falls too far behind is cut off, and gets the state anew on its return. */
export class Reader {
  readonly body: ReadableStream<Uint8Array>;

  readonly #bufferBytes: number;
  readonly #onEnd: () => void;
  #controller?: ReadableStreamDefaultController<Uint8Array>;
  /** One event may be larger than the whole buffer, and is not the reader's fault. */
  #largest = 0;

  constructor(bufferBytes: number, onEnd: () => void) {
    this.#bufferBytes = bufferBytes;
    this.#onEnd = onEnd;
    this.body = new ReadableStream<Uint8Array>(
      { start: (controller) => void (this.#controller = controller), cancel: () => this.#end() },
      { highWaterMark: 0, size: (chunk) => chunk.length },
    );
  }

  send(bytes: Uint8Array): void {
    const controller = this.#controller;
    if (!controller) return;
    this.#largest = Math.max(this.#largest, bytes.length);
    if (-(controller.desiredSize ?? 0) <= this.#bufferBytes + this.#largest) return controller.enqueue(bytes);
    controller.error(new Error('A client read its stream too slowly and was cut off.'));
    this.#end();
  }

  beat(): void {
    this.send(HEARTBEAT);
  }

  close(): void {
    this.#controller?.close();
    this.#end();
  }

  #end(): void {
    if (!this.#controller) return;
    this.#controller = undefined;
    this.#onEnd();
  }
}
