import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Signal } from '../../core/index.js';
import type { Database, Session } from './database.js';

export const CHANNEL = 'roundtable';
/** NOTIFY takes less than 8000 bytes. */
const PIECE_LENGTH = 7900;
const TICK_MS = 500;
/** A lock is also free for a moment after the database restarts, until its instance has connected again. */
const MISSES_UNTIL_GONE = 4;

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

/** This instance among those on one database: it passes signals to them, and knows which of them live. */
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

  constructor(database: Database, listener: ClusterListener) {
    this.#database = database;
    this.#listener = listener;
  }

  async start(): Promise<void> {
    await this.#connect();
    void this.#keepWatch();
  }

  async close(): Promise<void> {
    this.#lifetime.abort();
    await this.#session?.close();
  }

  /** The NOTIFY payloads that carry these letters. */
  payloadsOf(letters: readonly Letter[]): string[] {
    const json = toAscii(letters);
    const count = Math.ceil(json.length / PIECE_LENGTH);
    const pieceAt = (index: number): string => json.slice(index * PIECE_LENGTH, (index + 1) * PIECE_LENGTH);
    return Array.from({ length: count }, (_, index) => `${this.instance} ${index} ${count} ${pieceAt(index)}`);
  }

  /** A signal that is lost in an outage is asked for again by whoever missed it. */
  post(key: string, signal: Signal): void {
    if (!this.#database.isShared) return;
    this.#outbox.push([key, signal]);
    if (!this.#isSending) void this.#send();
  }

  /** Never resolves while the database is out of reach: only it can tell. */
  whenGone(instance: string, signal: AbortSignal): Promise<void> {
    if (!/^\d{1,15}$/.test(instance) || signal.aborted) return Promise.resolve();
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
      const payloads = this.payloadsOf(this.#outbox.splice(0));
      await this.#database
        .query('select pg_notify($1, payload) from unnest($2::text[]) payload', [CHANNEL, payloads])
        .catch(() => undefined);
    }
    this.#isSending = false;
  }

  #receive(payload: string): void {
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
    session = await this.#database.openSession({
      onNotification: (payload) => this.#receive(payload),
      onLost: (error) => this.#drop(session, error),
    });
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
      'select instance, pg_try_advisory_xact_lock_shared(instance::bigint) as free from unnest($1::text[]) instance',
      [[...this.#watched.keys()]],
    );
    for (const { instance, free } of rows) {
      const watch = this.#watched.get(instance);
      if (!watch) continue;
      watch.misses = free ? watch.misses + 1 : 0;
      if (watch.misses >= MISSES_UNTIL_GONE) watch.waiters.forEach((done) => done());
    }
  }
}
