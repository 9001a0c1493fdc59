import type { Turn } from '../../core/index.js';

/** A list of replies for each of three voices: one proposes, one doubts, one weighs up. */
const VOICES = [
  [
    `On {topic}, I would **start small and start now**. A month of trying teaches more than a quarter of planning.

1. Choose one group that wants the change.
2. Run it for four weeks.
3. Write down beforehand what success looks like.

{next}, where does that break?`,
    `Those are fair worries, and each has a cheap answer. We draw the group by lot, and we agree on the exit *before* we begin:

\`\`\`yaml
trial:
  weeks: 4
  group: drawn by lot
  stop_if: two bad weeks in a row
\`\`\`

If it fails, we have lost a month and know why.`,
    `Then I will own it. Here is the first week:

- **Monday:** record the baseline
- **Wednesday:** tell everyone affected, and say how to object
- **Friday:** begin

I would rather be corrected by results than by another meeting.`,
  ],
  [
    `I like the pace, {previous}, but three things worry me:

- **Volunteers flatter a trial.** They would make almost anything work.
- **Four weeks hides the slow costs**, such as upkeep and training.
- **Nobody likes to end a pilot**, so it becomes policy by default.

What result would make us stop?`,
    `A stop rule helps. My remaining doubt is who gets to call a week "bad".

> When a measure becomes a target, it ceases to be a good measure.

Let someone *outside* the trial keep the numbers, and ask the people affected what those numbers miss.`,
    `I can live with that, on one condition: we rehearse the way back. If undoing it takes more than **a day**, it is not a trial but a commitment, and it deserves a slower decision.`,
  ],
  [
    `You two differ less than it sounds. The choice is how much to pay for certainty:

| Option | We learn in | If we are wrong |
| --- | --- | --- |
| Commit now | Days | Hard to undo |
| Small trial | A month | Easy to undo |
| Study first | A quarter | The moment passes |

The trial wins, **provided** we answer {previous}'s last question first.`,
    `We have three agreements and one gap.

**Agreed:** a short trial, a fair sample, and a stop rule kept by an outsider.

**Open:** we have no baseline. Without today's numbers, any result will look like progress. {next}, can you get them first?`,
    `### Decision

Go ahead with a four-week trial, once the baseline is in and the way back has been tested.

We meet again at the halfway mark. If the evidence is mixed, the default is to **stop**, not to drift on.`,
  ],
];

const SUMMARY = `### Summary

- **Proposal:** try it on a small scale for four weeks.
- **Main risk:** a flattering trial that nobody ends.
- **Next step:** record a baseline and agree on a stop rule.`;

const LONGEST_TOPIC = 80;

function topicOf({ messages }: Turn): string {
  const asked = messages.findLast(({ role }) => role === 'user')?.text ?? '';
  const isQuotable = asked.length <= LONGEST_TOPIC && /^[^\n*_`[\]<>|\\$]+$/.test(asked);
  return isQuotable ? `“${asked.trim()}”` : 'this question';
}

export function scriptedReply(turn: Turn): string {
  const { agent, agents, round, task } = turn;
  if (task) return SUMMARY;
  const seat = Math.max(
    0,
    agents.findIndex(({ id }) => id === agent.id),
  );
  const replies = VOICES[seat % VOICES.length] ?? [];
  const reply = replies[(round - 1 + Math.floor(seat / VOICES.length)) % replies.length] ?? SUMMARY;
  const neighbour = (step: number): string =>
    (agents.length > 1 && agents.at((seat + step) % agents.length)?.name) || 'Everyone';
  const words: Record<string, string> = { topic: topicOf(turn), next: neighbour(1), previous: neighbour(-1) };
  return reply.replace(/\{(\w+)\}/g, (_, name: string) => words[name] ?? '');
}
