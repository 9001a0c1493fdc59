import { html, nothing, render, type TemplateResult } from 'lit';
import type { Agent, AgentStats, RoundStats, Stats, Usage } from '../../../core/index.js';
import { adoptStyles, agentColor, formatCost } from '../../../elements/index.js';
import type { Translate } from '../../../language/index.js';
import type { Panel } from '../../../setup/index.js';
import { strings } from './strings.js';
import { styles } from './styles.js';

const tokensOf = ({ inputTokens, outputTokens }: Usage): number => inputTokens + outputTokens;
const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
const countText = (count: number, t: Translate): string =>
  count ? count.toLocaleString(t.locale) : t(strings.unknown);
const costText = (usage: Usage, t: Translate): string => formatCost(usage, t) || t(strings.unknown);

/** Shows each agent's share of the talk and what it cost, and cost and health by round. It follows the store. */
export function showDetails(panel: Panel): void {
  const { store, root, t } = panel;
  adoptStyles(root, styles);
  const view = Object.assign(document.createElement('div'), {
    className: 'reading',
    role: 'group',
    ariaLabel: t(strings.details),
    tabIndex: 0,
  });
  const dialog = panel.openDialog({
    title: t(strings.details),
    content: html`${view}`,
    confirmLabel: t(strings.close),
  });
  if (!dialog) return;
  const unsubscribe = store.$stats.subscribe((stats) => render(renderStats(stats, store.$agents.get(), t), view));
  dialog.addEventListener('close', unsubscribe);
}

function renderStats(stats: Stats, agents: readonly Agent[], t: Translate): TemplateResult {
  const { usage, health, rounds } = stats;
  if (!rounds.length) return html`<p>${t(strings.noDetails)}</p>`;
  const { inputTokens, cachedTokens, outputTokens } = usage;
  const [input, output] = [countText(inputTokens, t), countText(outputTokens, t)];
  const split = cachedTokens
    ? t(strings.cachedTokenSplit, input, cachedTokens, output)
    : t(strings.tokenSplit, input, output);
  const aboutHealth = health?.local ? t(strings.localHealthExplained) : t(strings.backendHealthExplained);
  return html`${renderAgents(stats, agents, t)}<small
      >${tokensOf(usage) ? html`<span part="tokens">${split}</span>` : nothing} ${t(strings.totalsExplained)}</small
    >${renderRecords(stats, agents, t)}${renderRounds(stats, t)}
    ${health ? html`<small>${aboutHealth}</small>` : nothing}`;
}

function renderAgents({ agents: byId, usage }: Stats, agents: readonly Agent[], t: Translate): TemplateResult {
  const spoken = Object.values(byId);
  const characters = sum(spoken.map((each) => each.characters));
  const hidden = hiddenUsage(usage, spoken);
  const amounts = (turns: number | string, spent: Usage): TemplateResult =>
    html`<td>${turns.toLocaleString(t.locale)}</td>
      <td>${countText(tokensOf(spent), t)}</td>
      <td>${costText(spent, t)}</td>`;
  const agentRow = ([id, stats]: [string, AgentStats]): TemplateResult => {
    const agent = agents.find((each) => each.id === id);
    const share = characters && stats.characters / characters;
    return html`<tr ${agent ? agentColor(agent) : nothing}>
      <th scope="row"><bdi>${agent?.name ?? stats.name}</bdi></th>
      ${plotted(share, share.toLocaleString(t.locale, { style: 'percent' }))}${amounts(stats.turns, stats.usage)}
    </tr>`;
  };
  const sumRow = (label: string, turns: number | string, spent: Usage): TemplateResult =>
    html`<tr>
      <th scope="row" colspan="2">${label}</th>
      ${amounts(turns, spent)}
    </tr>`;
  return table(
    t(strings.byAgent),
    [t(strings.agent), t(strings.share), t(strings.turns), t(strings.tokens), t(strings.cost)],
    [
      Object.entries(byId)
        .sort(([, first], [, second]) => second.characters - first.characters)
        .map(agentRow),
      tokensOf(hidden) > 0 ? sumRow(t(strings.hiddenCalls), '', hidden) : nothing,
      sumRow(t(strings.total), sum(spoken.map(({ turns }) => turns)), usage),
    ],
  );
}

/** How each agent has voted, beside what it has cost. */
function renderRecords({ agents: byId }: Stats, agents: readonly Agent[], t: Translate): unknown {
  const rows = Object.entries(byId).flatMap(([id, { name, record, usage }]) => {
    if (!record) return [];
    const counts = [record.decisions, record.majority, record.dissent, record.changed];
    return html`<tr>
      <th scope="row"><bdi>${agents.find((agent) => agent.id === id)?.name ?? name}</bdi></th>
      ${counts.map((count) => html`<td>${count.toLocaleString(t.locale)}</td>`)}
      <td>${costText(usage, t)}</td>
    </tr>`;
  });
  const headings = [
    strings.agent,
    strings.decisions,
    strings.withMajority,
    strings.dissenting,
    strings.changedMind,
    strings.cost,
  ];
  return rows.length > 0
    ? table(
        t(strings.inDecisions),
        headings.map((heading) => t(heading)),
        rows,
      )
    : nothing;
}

/** What no agent's reply accounts for, such as a moderator's picks. */
function hiddenUsage(total: Usage, spoken: readonly AgentStats[]): Usage {
  const rest = (field: 'inputTokens' | 'outputTokens' | 'cost'): number =>
    (total[field] ?? 0) - sum(spoken.map(({ usage }) => usage[field] ?? 0));
  // Subtraction leaves a crumb where there is nothing.
  const cost = rest('cost') > 1e-12 ? rest('cost') : null;
  return { inputTokens: rest('inputTokens'), outputTokens: rest('outputTokens'), cost, partial: total.partial };
}

function renderRounds({ rounds, health }: Stats, t: Translate): TemplateResult {
  const dearest = Math.max(...rounds.map(({ usage }) => usage.cost ?? 0));
  const row = ({ round, usage, health: score }: RoundStats): TemplateResult =>
    html`<tr>
      <th scope="row">${countText(round, t)}</th>
      <td>${countText(tokensOf(usage), t)}</td>
      ${plotted(usage.cost ? usage.cost / dearest : undefined, costText(usage, t))}
      ${score === undefined ? plotted(score, t(strings.unknown)) : plotted(score / 100, Math.round(score).toLocaleString(t.locale))}
    </tr>`;
  const headings = [
    t(strings.round),
    t(strings.tokens),
    t(strings.cost),
    health?.local ? t(strings.localHealth) : t(strings.health),
  ];
  return table(t(strings.byRound), headings, rounds.map(row));
}

/** A cell with a figure, and its bar where the figure is known. */
function plotted(share: number | undefined, figure: string): TemplateResult {
  const bar = share === undefined ? nothing : html`<progress aria-hidden="true" value=${share}></progress>`;
  return html`<td>
    <span class="plot"><span>${figure}</span>${bar}</span>
  </td>`;
}

function table(caption: string, headings: string[], rows: unknown): TemplateResult {
  return html`<table class="figures">
    <caption>
      ${caption}
    </caption>
    <thead>
      <tr>
        ${headings.map((heading) => html`<th scope="col">${heading}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows}
    </tbody>
  </table>`;
}
