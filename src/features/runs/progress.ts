import { html, nothing } from 'lit';
import { turnsLeft, type Run } from '../../core/index.js';
import { formatCost, singleClick } from '../../elements/index.js';
import { plural, type Translate } from '../../language/index.js';
import type { Panel } from '../../setup/index.js';
import { strings } from './strings.js';

function dollars(cost: number | undefined, t: Translate): string {
  return formatCost({ inputTokens: 1, outputTokens: 0, cost: cost ?? 0 }, t);
}

/** How far the run has come towards each of its caps, in words and as a share from 0 to 1. */
function progressOf(run: Run, round: number, t: Translate): { words: string; share: number }[] {
  const { caps, usage, turns, firstRound } = run;
  const { rounds, maxTokens, maxCost } = caps;
  const tokens = usage.inputTokens + usage.outputTokens;
  const roundsDone = Math.max(0, round - firstRound);
  const turnCap = caps.turns ?? (rounds || maxTokens || maxCost ? undefined : turns + turnsLeft(run));
  const turnWords = turnCap
    ? t(plural(strings.turnsOf, turnCap), turns, turnCap)
    : t(plural(strings.turnCount, turns), turns);
  const spent = formatCost(usage, t) || t(strings.unknown);
  return [
    rounds && { words: t(strings.roundOf, Math.min(roundsDone + 1, rounds), rounds), share: roundsDone / rounds },
    { words: turnWords, share: turnCap ? turns / turnCap : 0 },
    maxTokens && { words: t(plural(strings.tokensOf, maxTokens), tokens, maxTokens), share: tokens / maxTokens },
    maxCost && { words: t(strings.costOf, spent, dollars(maxCost, t)), share: (usage.cost ?? 0) / maxCost },
  ].flatMap((measure) => measure || []);
}

/** The progress and the controls of a run that has not ended. */
export function renderRunBar({ store, read, t }: Panel): unknown {
  const run = read(store.$run);
  if (!run || run.status === 'ended') return nothing;
  const progress = progressOf(run, read(store.$round), t);
  const isPaused = run.status === 'paused';
  const pausedWords = read(store.$floor).busy ? t(strings.pausing) : t(strings.paused);
  return html`<div class="bar" part="run">
    <span>
      <b role="status">${isPaused ? pausedWords : t(strings.running)}</b>
      <small>${progress.map(({ words }) => words).join(' · ')}</small>
    </span>
    <div class="actions" ?hidden=${!!read(store.$refusals).stop}>
      <button @click=${singleClick(() => (isPaused ? store.resumeRun() : store.pauseRun()))}>
        ${isPaused ? t(strings.resume) : t(strings.pause)}
      </button>
      <button @click=${() => store.stop()}>${t(strings.stopRun)}</button>
    </div>
    <progress aria-label=${t(strings.progress)} value=${Math.max(...progress.map(({ share }) => share))}></progress>
  </div>`;
}

/** The line in the thread that says why the last run ended. */
export function renderRunEnd({ store, read, t }: Panel): unknown {
  const run = read(store.$run);
  if (!run?.reason) return nothing;
  const { rounds = 0, maxTokens = 0, maxCost, stopPhrase } = run.caps;
  const capByReason: Record<string, string | undefined> = {
    rounds: t(plural(strings.roundCount, rounds), rounds),
    tokens: t(plural(strings.tokenCount, maxTokens), maxTokens),
    'stop-phrase': stopPhrase?.trim(),
  };
  const why = t(strings.endReason[run.reason], capByReason[run.reason] ?? dollars(maxCost, t));
  return html`<p class="run-end" part="run">
    ${t(strings.runEnded, t(plural(strings.turnCount, run.turns), run.turns), why)}
  </p>`;
}
