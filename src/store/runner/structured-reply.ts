import { MAX_REPLY_LENGTH, type AdapterEvent, type Json } from '../../core/index.js';
import { problems } from './problems.js';
import { schemaCheck } from './schema-check.js';

/** How much of a wrong answer the second request repeats. */
const MAX_QUOTED_LENGTH = 2000;

/** The text of a reply that has to fit a schema. It is held back until it is whole and checked. */
export class StructuredReply {
  /** Once it is known. */
  value?: Json;
  /** What the second request is told about the first. */
  correction?: string;

  readonly #name: string;
  #text = '';
  #checkpoint = 0;

  constructor(
    readonly schema: Json,
    agentName: string,
  ) {
    this.#name = agentName;
  }

  /** Only the text of a turn's last request counts. */
  begin(): void {
    this.#text = '';
    this.#checkpoint = 0;
  }

  /** Tells whether the event was for it alone. */
  take(event: AdapterEvent): boolean {
    if (event.type === 'checkpoint') this.#checkpoint = this.#text.length;
    if (event.type === 'retract') this.#text = this.#text.slice(0, this.#checkpoint);
    if (event.type !== 'text' && event.type !== 'rewrite') return false;
    this.#text = (event.type === 'text' ? this.#text : '') + event.text;
    if (this.#text.length > MAX_REPLY_LENGTH) throw problems.error('reply-too-long', { count: MAX_REPLY_LENGTH });
    return true;
  }

  /** The value as people read it. Without that, it is to be asked for once more; after that this throws. */
  async read(wasCutOff: boolean): Promise<string | undefined> {
    const reading = (await schemaCheck.require()).readValue(this.#text, this.schema);
    if ('value' in reading) this.value = reading.value;
    else if (this.correction) {
      const code = wasCutOff ? 'output-cut-off' : 'output-invalid';
      throw problems.error(code, { name: this.#name, reason: reading.faults });
    } else {
      const said = JSON.stringify(this.#text.slice(0, MAX_QUOTED_LENGTH));
      const fault = wasCutOff ? 'It was cut off, so be briefer.' : reading.faults;
      this.correction = `Your last answer, ${said}, could not be used. ${fault} Answer again.`;
    }
    return 'value' in reading ? reading.text : undefined;
  }
}
