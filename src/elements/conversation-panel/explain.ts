import type { Failure } from '../../core/index.js';
import type { Panel } from '../../setup/index.js';
import type { Notice } from '../../store/index.js';
import { stateFor } from './kit/state-for.js';
import { strings } from './strings.js';

const { unavailable, unreachable, failed, busy, tooLong, tooLarge, dailyLimit, toolFailed } = strings.forVisitors;

/** What a problem means to someone who did not set the chat up. The first pattern that fits its code counts. */
const MEANINGS: readonly (readonly [RegExp, string])[] = [
  [
    /^(backend|server)-unreachable$|^server-(not-started|restarting|database-down|failed|answered)$|^stream-ended$/,
    unreachable,
  ],
  [
    /^endpoint-|^header-|^token-needed$|^not-a-roundtable-server$|^server-(host-unlisted|local-only|origin-unlisted|no-such-path|not-found)$/,
    unavailable,
  ],
  [/^backend-(refused|key-refused|quota-spent|not-json|no-reply)$|^server-model-refused$/, unavailable],
  [/^backend-busy|^server-model-busy$|^server-all-(streams|turns|uploads)$/, busy],
  [/^context-overflow$|^server-model-overflow$/, tooLong],
  [/^proxy-too-large$/, tooLarge],
  [/^server-(own|address|all)-budget$/, dailyLimit],
  [/^server-tool-failed$/, toolFailed],
  [
    /^backend-|^(reply|output)-|^pictures-refused$|^too-many-phases$|^debate-(not-created|needs-model|lost)$|^server-(model|instructions)-failed$/,
    failed,
  ],
];

/** What a turn had to do without. It was answered all the same, and a customer can do nothing about it. */
const SHORTFALLS = /^(mcp|moderator|documents|memory)-|^context-(unreadable|too-large)$|^prompt-cut$/;

const loggedBy = stateFor((_: Panel) => new Set<string>());

/** Whoever uses the full view with a backend of their own choosing can act on the details. Others are visitors. */
function isForVisitors({ view, store }: Panel): boolean {
  return view !== 'full' || store.$settings.get().personId !== undefined;
}

/** `unknown` stands in for words that came without a code, which in the views for customers and readers may be anything. */
export function explain(panel: Panel, { error, problem }: Failure, unknown?: string): string {
  const known = problem && MEANINGS.find(([codes]) => codes.test(problem.code))?.[1];
  const meaning = problem ? known : panel.view !== 'full' && unknown;
  if (!meaning || !isForVisitors(panel)) return panel.t.failure(error, problem);
  logOnce(panel, error);
  return panel.t(meaning);
}

/** Nothing for a notice that this view leaves to the console. */
export function explainNotice(panel: Panel, { kind, detail, problem }: Notice): string | undefined {
  if (panel.view !== 'full' && SHORTFALLS.test(problem?.code ?? '')) return logOnce(panel, detail);
  return explain(panel, { error: detail, problem }, kind === 'fault' ? unavailable : undefined);
}

function logOnce(panel: Panel, error: string): undefined {
  if (!loggedBy(panel).has(error)) console.warn(`agent-roundtable: ${error}`);
  loggedBy(panel).add(error);
}
