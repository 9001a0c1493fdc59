import { atom } from 'nanostores';
import { failureOf, type Failure } from '../core/index.js';
import { contained } from './contained.js';
import type { Notice } from './types/index.js';

/** What the person is told outside any one message: at most one notice of each kind. */
export class Notices {
  readonly $shown = atom<readonly Notice[]>([]);
  /** The latest fault, if it goes with its cause. */
  #passing?: { detail: string; holds(): boolean };

  show(notice: Notice): void {
    const shown = this.$shown.get();
    if (shown.some(({ kind, detail }) => kind === notice.kind && detail === notice.detail)) return;
    contained(() => this.$shown.set([...shown.filter(({ kind }) => kind !== notice.kind), notice]));
  }

  report(kind: Notice['kind'], { error, problem }: Failure): void {
    this.show({ kind, detail: error, ...(problem && { problem }) });
  }

  /** For what the page's own code has thrown. With `holds`, the notice lasts only as long as that says so. */
  reportFault(error: unknown, holds?: () => boolean): void {
    const detail = failureOf(error).error;
    console.error(error);
    this.#passing = holds && { detail, holds };
    this.show({ kind: 'fault', detail });
  }

  /** With `detail`, a notice that has taken the place of that one stays. */
  dismiss(kind: Notice['kind'], detail?: string): void {
    const shown = this.$shown.get();
    const rest = shown.filter((notice) => notice.kind !== kind || notice.detail !== (detail ?? notice.detail));
    if (rest.length < shown.length) contained(() => this.$shown.set(rest));
  }

  /** Lets go of a fault that no longer holds. */
  prune(): void {
    const fault = this.#passing;
    if (!fault || fault.holds()) return;
    this.#passing = undefined;
    this.dismiss('fault', fault.detail);
  }
}
