import { html, nothing, type TemplateResult } from 'lit';
import type { Agent, Ballot, Decision, Tally } from '../../../core/index.js';
import { agentColor, avatar, formatCost, keptElement, tagName } from '../../../elements/index.js';
import { plural } from '../../../language/index.js';
import type { Panel } from '../../../setup/index.js';
import { strings } from './strings.js';

/** Of more options than these, only those that someone chose get a line. */
const MAX_LISTED = 6;

const figureIn = (tally: Tally, key: string): number => (Object.hasOwn(tally, key) ? (tally[key] ?? 0) : 0);

/** An agent that has left keeps the name that it had. */
function agentIn({ names }: Decision, id: string, { store }: Panel): Agent {
  const agent = store.$agents.get().find((each) => each.id === id);
  return { ...agent, id, name: (Object.hasOwn(names, id) && names[id]) || (agent?.name ?? id) } as Agent;
}

function labelOf(decision: Decision, candidate: string, panel: Panel): string {
  return decision.places ? panel.t(strings.answerOf, agentIn(decision, candidate, panel).name) : candidate;
}

export function renderCard(decision: Decision, panel: Panel): TemplateResult {
  const { choice, outcome, tally, places, ballots, answer, by, requests, usage } = decision;
  const { t, view } = panel;
  const kind = t(by === 'person' ? strings.yourVerdict : by === 'judges' ? strings.judges : strings.decision);
  const hasShare = choice !== null && !places && ballots.length > 0;
  const reasons: Record<string, string> = strings.outcomes;
  const title =
    choice === null ? t(reasons[outcome] ?? strings.outcomes['too-few-ballots']) : labelOf(decision, choice, panel);
  const spent =
    view === 'full' ? [requests > 0 && t(plural(strings.requests, requests), requests), formatCost(usage, t)] : [];
  return html`<div class="decision" part="decision" role="group" aria-label="${kind}: ${title}">
    <small>${kind}${hasShare ? ` · ${t(strings.share, figureIn(tally, choice), ballots.length)}` : ''}</small>
    <p class="choice-made" part="decision-choice" role="heading" aria-level="2"><bdi>${title}</bdi></p>
    ${answer ? markdown(answer, panel) : nothing} ${by === 'person' ? nothing : renderTally(decision, panel)}
    ${ballots.map((ballot, index) => renderMinority(decision, ballot, index, panel))}
    ${spent.some(Boolean) ? html`<footer><small>${spent.filter(Boolean).join(' · ')}</small></footer>` : nothing}
  </div>`;
}

function markdown(text: string, { host }: Panel): unknown {
  const { imageOrigins, strings } = host as HTMLElement & { imageOrigins?: string; strings?: object };
  return keptElement(tagName('chat-markdown'), { text, imageOrigins, strings });
}

function renderTally(decision: Decision, panel: Panel): TemplateResult {
  const { options, tally, firstTally, places, ballots, choice } = decision;
  const { store, t } = panel;
  const all = places ? Object.keys(places) : (options ?? Object.keys(tally));
  const isListed = (key: string): boolean =>
    !!places || all.length <= MAX_LISTED || figureIn(tally, key) + figureIn(firstTally, key) > 0;
  // A ballot ranks all answers but one, so the last place is one less than their number.
  const shareOf = (key: string): number =>
    places
      ? (all.length - figureIn(places, key)) / (all.length - 1 || 1)
      : figureIn(tally, key) / (ballots.length || 1);
  const listed = all.filter(isListed).sort((first, second) => shareOf(second) - shareOf(first));
  const hadSecondVote = !!decision.firstBallots || decision.changed.length > 0;

  const renderLine = (key: string): TemplateResult => {
    const voters = ballots
      .filter((ballot) => ballot.choice === key)
      .map(({ agentId }) => agentIn(decision, agentId, panel));
    const votes = t(plural(strings.votes, figureIn(tally, key)), figureIn(tally, key));
    const figures = places
      ? t(strings.meanPlace, Math.round(100 * figureIn(places, key)) / 100)
      : [votes, hadSecondVote && t(strings.atFirst, figureIn(firstTally, key))].filter(Boolean).join(' · ');
    const faces = voters.map(
      (voter) => html`<span ${agentColor(voter)} title=${voter.name}>${avatar(voter, store.$agents.get())}</span>`,
    );
    return html`<li class=${key === choice ? 'won' : ''}>
      <span class="option"><bdi>${labelOf(decision, key, panel)}</bdi></span>
      <progress aria-hidden="true" value=${shareOf(key)}></progress>
      <small>${figures}</small>
      <span class="voters" aria-hidden="true">${faces}</span>
      <span class="visually-hidden"
        >${t(
          '{names}',
          voters.map(({ name }) => name),
        )}</span
      >
    </li>`;
  };
  const left = all.length - listed.length;
  return html`<ul class="tally">
      ${listed.map(renderLine)}
    </ul>
    ${left > 0 ? html`<small>${t(plural(strings.withoutVotes, left), left)}</small>` : nothing}`;
}

/** Whoever dissents, changed their mind or abstained, and why. */
function renderMinority(decision: Decision, ballot: Ballot, index: number, panel: Panel): unknown {
  const { agentId, choice, unasked } = ballot;
  const reason = unasked ? '' : ballot.reason;
  const { t, view } = panel;
  const before = decision.firstBallots?.[index]?.choice;
  const remarks = [
    choice === null && t(unasked ? strings.unasked : strings.abstained),
    decision.dissent.includes(agentId) && t(strings.disagrees),
    decision.changed.includes(agentId) && before && t(strings.changedFrom, before),
  ].filter(Boolean);
  if (remarks.length === 0) return nothing;
  const agent = agentIn(decision, agentId, panel);
  // Why a backend failed is not for visitors.
  const why =
    choice !== null ? markdown(reason, panel) : view === 'full' && reason ? html`<p dir="auto">${reason}</p>` : nothing;
  return html`<div class="minority" ${agentColor(agent)}>
    <bdi>${agent.name}</bdi> <small>${remarks.join(' · ')}</small>${why}
  </div>`;
}
