import { html, nothing } from 'lit';
import { turnsLeft } from '../../../../core/rules/runs.js';
import type { Run } from '../../../../core/types.js';
import type { PanelContext } from '../../panel-context.js';
import { formatPrice } from '../remarks.js';
import { strings } from './strings.js';

function dollars(cost = 0): string {
  return formatPrice({ inputTokens: 1, outputTokens: 0, cost });
}

/** How far the run has come towards each of its caps, in words and as a share from 0 to 1. */
function progressOf(run: Run, round: number): { words: string; share: number }[] {
  const { caps, usage, turns, firstRound } = run;
  const { rounds, maxTokens, maxCost } = caps;
  const tokens = usage.inputTokens + usage.outputTokens;
  const roundsDone = Math.max(0, round - firstRound);
  const turnCap = caps.turns ?? (rounds || maxTokens || maxCost ? undefined : turns + turnsLeft(run));
  const spent = formatPrice(usage) || strings.unknown;
  return [
    rounds && { words: strings.roundOf(Math.min(roundsDone + 1, rounds), rounds), share: roundsDone / rounds },
    { words: strings.turnsOf(turns, turnCap), share: turnCap ? turns / turnCap : 0 },
    maxTokens && { words: strings.tokensOf(tokens, maxTokens), share: tokens / maxTokens },
    maxCost && { words: strings.costOf(spent, dollars(maxCost)), share: (usage.cost ?? 0) / maxCost },
  ].flatMap((measure) => measure || []);
}

/** The progress and the controls of a run that has not ended. */
export function renderRunBar({ store, read }: PanelContext): unknown {
  const run = read(store.$run);
  if (!run || run.status === 'ended') return nothing;
  const progress = progressOf(run, read(store.$round));
  const isPaused = run.status === 'paused';
  const pausedWords = read(store.$floor).busy ? strings.pausing : strings.paused;
  return html`<div class="run-bar" part="run">
    <span>
      <b role="status">${isPaused ? pausedWords : strings.running}</b>
      <small>${progress.map(({ words }) => words).join(' · ')}</small>
    </span>
    <div class="actions">
      <button @click=${() => (isPaused ? store.resumeRun() : store.pauseRun())}>
        ${isPaused ? strings.resume : strings.pause}
      </button>
      <button @click=${() => store.stop()}>${strings.stopRun}</button>
    </div>
    <progress aria-label=${strings.progress} value=${Math.max(...progress.map(({ share }) => share))}></progress>
  </div>`;
}

/** The line in the thread that says why the last run ended. */
export function renderRunEnd({ store, read }: PanelContext): unknown {
  const run = read(store.$run);
  if (!run?.reason) return nothing;
  const { rounds = 0, maxTokens = 0, maxCost, stopPhrase } = run.caps;
  const capByReason: Record<string, string | undefined> = {
    rounds: strings.limit.rounds(rounds),
    tokens: strings.limit.tokens(maxTokens),
    'stop-phrase': stopPhrase?.trim(),
  };
  const why = strings.endReason[run.reason](capByReason[run.reason] ?? dollars(maxCost));
  return html`<p class="run-end" part="run">${strings.runEnded(run.turns, why)}</p>`;
}
