import type { Turn } from '../../core/index.js';
import { BackendError } from '../../http/index.js';

export type RequestBody = Readonly<Record<string, unknown>>;

/** A change that requests to one model need. */
export interface Fix {
  /** For the console, as in `"temperature" is left out`. It is also what tells two fixes apart. */
  says: string;
  /** It mends this request only, and is not remembered. */
  once?: boolean;
  apply(body: RequestBody, turn: Turn): RequestBody;
}

/** Finds the fix for a refused request, if it knows one. */
export type Correction = (refusal: BackendError, body: RequestBody, turn: Turn) => Fix | undefined;

/** Whether a refusal is about this field of the request. */
export function isAboutField({ param, reason = '' }: BackendError, field: string): boolean {
  return (param ?? reason).split(/\W+/).includes(field);
}

/** Only for fields that tune a reply: a request without its cap, its tools or a privacy field is another request. */
export function dropIfRefused(...fields: string[]): Correction {
  return (refusal, body) => {
    const field = refusal.code
      ? undefined
      : fields.find((name) => body[name] !== undefined && isAboutField(refusal, name));
    if (field) return { says: `"${field}" is left out`, apply: (body) => ({ ...body, [field]: undefined }) };
  };
}

/** The statuses with which services refuse a field. */
const INVALID = new Set<unknown>([400, 422]);
const MAX_FIXES_AT_ONCE = 6;

type KnownFixes = Map<string, Map<string, Fix>>;

/** By `fetch`, since one of the author's own may lead anywhere. It outlasts an adapter, which a page makes often. */
const learnt = new WeakMap<typeof fetch, KnownFixes>();

/** Corrects requests, and remembers what each endpoint and model turned out to need. */
export class Corrector {
  readonly #corrections: readonly Correction[];
  readonly #known: KnownFixes;

  constructor(corrections: readonly Correction[] = [], route = fetch) {
    this.#corrections = corrections;
    this.#known = learnt.get(route) ?? new Map();
    learnt.set(route, this.#known);
  }

  async send<Result>(
    url: URL,
    body: RequestBody,
    turn: Turn,
    post: (body: RequestBody) => Promise<Result>,
  ): Promise<Result> {
    const key = `${url.href} ${body.model}`;
    const fixes = new Map(this.#known.get(key));
    for (let tried = 0; ; tried++) {
      const fixed = [...fixes.values()].reduce((sofar, fix) => fix.apply(sofar, turn), body);
      try {
        const result = await post(fixed);
        if (tried > 0) this.#remember(key, fixes, `${body.model ?? 'The model'} at ${url.origin}`);
        return result;
      } catch (error) {
        if (!(error instanceof BackendError && INVALID.has(error.status)) || tried === MAX_FIXES_AT_ONCE) throw error;
        const found = this.#corrections.flatMap((correct) => correct(error, fixed, turn) ?? []);
        const fix = found.find(({ says }) => !fixes.has(says));
        if (!fix) throw error;
        fixes.set(fix.says, fix);
      }
    }
  }

  #remember(key: string, fixes: ReadonlyMap<string, Fix>, model: string): void {
    const known = this.#known.get(key) ?? new Map<string, Fix>();
    this.#known.set(key, known);
    for (const [says, fix] of fixes) {
      if (fix.once) continue;
      if (!known.has(says)) console.warn(`agent-roundtable: ${model} refused a request, so from now on ${says}.`);
      known.set(says, fix);
    }
  }
}
