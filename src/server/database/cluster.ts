import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Signal } from '../../core/index.js';
import { within } from '../../http/index.js';
import type { Database, Session, Statement } from './database.js';

const CHANNEL = 'roundtable';
/** NOTIFY takes less than 8000 bytes. */
const PIECE_LENGTH = 7900;
const TICK_MS = 500;
/** A lock is also free for a moment after the database restarts, until its instance has connected again. */
const MISSES_UNTIL_GONE = 4;
const ECHO_MS = 5000;

type Letter = [key: string, signal: Signal];

export interface ClusterListener {
  onSignal(key: string, signal: Signal): void;
  /** Signals may have been missed. */
  onReconnect(): void;
  onError(error: unknown): void;
}

/** JSON in which every character is one byte, so that it can be cut anywhere. */
function toAscii(value: unknown): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escape);
}

/**
 * This instance among those on one PostgreSQL: it passes signals to them, and knows which of them live. On a database
 * that is not shared there are no others.
 */
export class Cluster {
  /** Also the key of an advisory lock, which PostgreSQL frees when the process dies. */
  readonly instance = String(randomInt(1, 2 ** 48));

  readonly #database: Database;
  readonly #listener: ClusterListener;
  readonly #lifetime = new AbortController();
  readonly #watched = new Map<string, { misses: number; waiters: Set<() => void> }>();
  #session?: Session;
  #outbox: Letter[] = [];
  #isSending = false;
  /** The pieces of one payload arrive together, since they are sent in one transaction. */
  #received = '';
  #onEcho?: () => void;

  constructor(database: Database, listener: ClusterListener) {
    this.#database = database;
    this.#listener = listener;
  }

  async start(): Promise<void> {
    if (!this.#database.openSession) return;
    await this.#connect();
    await this.#checkHearing();
    void this.#keepWatch();
  }

  async close(): Promise<void> {
    this.#lifetime.abort();
    await this.#session?.close();
  }

  /** What sends these letters when its transaction commits. */
  noticesOf(letters: readonly Letter[]): Statement[] {
    if (!this.#database.openSession || letters.length === 0) return [];
    const json = toAscii(letters);
    const count = Math.ceil(json.length / PIECE_LENGTH);
    const pieceAt = (index: number): string => json.slice(index * PIECE_LENGTH, (index + 1) * PIECE_LENGTH);
    const payloads = Array.from(
      { length: count },
      (_, index) => `${this.instance} ${index} ${count} ${pieceAt(index)}`,
    );
    return [
      ['select pg_notify($1, payload) from json_array_elements_text($2) payload', [CHANNEL, JSON.stringify(payloads)]],
    ];
  }

  /** A signal that is lost in an outage is asked for again by whoever missed it. */
  post(key: string, signal: Signal): void {
    if (!this.#database.openSession) return;
    this.#outbox.push([key, signal]);
    if (!this.#isSending) void this.#send();
  }

  /** Never resolves while the database is out of reach: only it can tell. */
  whenGone(instance: string, signal: AbortSignal): Promise<void> {
    if (!this.#database.openSession || !/^\d{1,15}$/.test(instance) || signal.aborted) return Promise.resolve();
    const watch = this.#watched.get(instance) ?? { misses: 0, waiters: new Set() };
    this.#watched.set(instance, watch);
    return new Promise((resolve) => {
      const done = (): void => {
        if (watch.waiters.delete(done) && watch.waiters.size === 0) this.#watched.delete(instance);
        resolve();
      };
      watch.waiters.add(done);
      signal.addEventListener('abort', done);
    });
  }

  async #send(): Promise<void> {
    this.#isSending = true;
    while (this.#outbox.length > 0) {
      for (const notice of this.noticesOf(this.#outbox.splice(0)))
        await this.#database.query(...notice).catch(() => undefined);
    }
    this.#isSending = false;
  }

  /** A pooler in transaction mode takes LISTEN and locks without complaint, and keeps neither for this instance. */
  async #checkHearing(): Promise<void> {
    const echo = new Promise<boolean>((resolve) => (this.#onEcho = () => resolve(true)));
    await this.#database.query('select pg_notify($1, $2)', [CHANNEL, this.instance]);
    if (await within(ECHO_MS, echo, () => false)) return;
    await this.close();
    throw new Error('LISTEN hears nothing. Connect directly, or through a pooler in session mode.');
  }

  #receive(payload: string): void {
    if (payload === this.instance) return this.#onEcho?.();
    const [prefix = '', sender, index, count] = /^(\d+) (\d+) (\d+) /.exec(payload) ?? [];
    if (!sender || sender === this.instance) return;
    this.#received = (index === '0' ? '' : this.#received) + payload.slice(prefix.length);
    if (Number(index) + 1 < Number(count)) return;
    try {
      for (const [key, signal] of JSON.parse(this.#received) as Letter[]) this.#listener.onSignal(key, signal);
    } catch (error) {
      this.#listener.onError(error);
    }
  }

  async #connect(): Promise<void> {
    let session: Session | undefined = undefined;
    session = await this.#database.openSession?.({
      onNotification: (payload) => this.#receive(payload),
      onLost: (error) => this.#drop(session, error),
    });
    if (!session) return;
    try {
      await session.query(`listen ${CHANNEL}`);
      await session.query('select pg_advisory_lock($1::bigint)', [this.instance]);
      this.#lifetime.signal.throwIfAborted();
      this.#session = session;
    } catch (error) {
      session.close().catch(() => undefined);
      throw error;
    }
  }

  #drop(session: Session | undefined, error: unknown): void {
    if (!session || session !== this.#session) return;
    this.#session = undefined;
    for (const watch of this.#watched.values()) watch.misses = 0;
    session.close().catch(() => undefined);
    if (!this.#lifetime.signal.aborted) this.#listener.onError(error);
  }

  async #keepWatch(): Promise<void> {
    for (;;) {
      await sleep(TICK_MS, undefined, { ref: false });
      if (this.#lifetime.signal.aborted) return;
      const session = this.#session;
      try {
        if (session) await this.#lookForTheDead(session);
        else await this.#connect().then(() => this.#listener.onReconnect());
      } catch (error) {
        this.#drop(session, error);
      }
    }
  }

  /** With nobody to look for, this still proves that the session lives. */
  async #lookForTheDead(session: Session): Promise<void> {
    const rows = await session.query<{ instance: string; free: boolean }>(
      'select instance, pg_try_advisory_xact_lock_shared(instance::bigint) as free from json_array_elements_text($1) instance',
      [JSON.stringify([...this.#watched.keys()])],
    );
    for (const { instance, free } of rows) {
      const watch = this.#watched.get(instance);
      if (!watch) continue;
      watch.misses = free ? watch.misses + 1 : 0;
      if (watch.misses >= MISSES_UNTIL_GONE) watch.waiters.forEach((done) => done());
    }
  }
}
