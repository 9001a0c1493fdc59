import type { StreamEvent } from '../../protocol/index.js';

const HEARTBEAT = ':\n\n';

/** Where a reader's events go. */
export interface Outlet {
  /** How much has been written that the client has not taken. */
  readonly backlog: number;
  write(text: string): void;
  end(): void;
  abort(reason: Error): void;
  /** Set by the reader, and called when the client has gone. */
  onGone?: () => void;
}

export function encodeEvent(event: StreamEvent): string {
  return `data: ${JSON.stringify(event)}\n\n`;
}

/** One client's event stream. A client that falls too far behind is cut off, and gets the state anew on its return. */
export class Reader {
  static #due: Reader[] = [];

  readonly #bufferBytes: number;
  readonly #onEnd: () => void;
  #outlet?: Outlet;
  #unwritten = '';
  /** One write may be larger than the whole buffer, and is not the reader's fault. */
  #largest = 0;

  constructor(outlet: Outlet, bufferBytes: number, onEnd: () => void) {
    this.#outlet = outlet;
    this.#bufferBytes = bufferBytes;
    this.#onEnd = onEnd;
    outlet.onGone = () => this.#end();
  }

  static #writeDue(): void {
    for (const reader of Reader.#due.splice(0)) reader.#write();
  }

  /** All that one pass of the event loop sends is written at its end, so a server that is behind makes fewer writes. */
  send(text: string): void {
    if (!this.#unwritten && Reader.#due.push(this) === 1) setImmediate(Reader.#writeDue);
    this.#unwritten += text;
  }

  beat(): void {
    this.send(HEARTBEAT);
  }

  close(): void {
    this.#write();
    this.#outlet?.end();
    this.#end();
  }

  #write(): void {
    const [outlet, text] = [this.#outlet, this.#unwritten];
    this.#unwritten = '';
    if (!outlet || !text) return;
    this.#largest = Math.max(this.#largest, text.length);
    if (outlet.backlog <= this.#bufferBytes + this.#largest) return outlet.write(text);
    outlet.abort(new Error('A client read its stream too slowly and was cut off.'));
    this.#end();
  }

  #end(): void {
    if (!this.#outlet) return;
    this.#outlet = undefined;
    this.#onEnd();
  }
}
