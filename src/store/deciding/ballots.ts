/** The schemas of ballots, and the reading of them from replies. */
import { answerLabel, withAuthors, type Ballot, type Json, type Message, type PastPhase } from '../../core/index.js';

/** The reason comes first, so that a model gives it before it chooses. */
function ballotSchema(field: string, schema: Json): Json {
  const properties = { reason: { type: 'string' }, [field]: schema };
  return { type: 'object', properties, required: ['reason', field], additionalProperties: false };
}

export function voteSchema(options: readonly string[]): Json {
  return ballotSchema('choice', { type: 'string', enum: options });
}

export function rankingSchema(count: number): Json {
  const items = { type: 'string', enum: Array.from({ length: count }, (_, place) => answerLabel(place)) };
  return ballotSchema('ranking', { type: 'array', items, minItems: count, maxItems: count, uniqueItems: true });
}

export function replyOf(agentId: string, phase: PastPhase | undefined): Message | undefined {
  return phase?.replies.find((reply) => reply.agentId === agentId);
}

export function ballotOf(agentId: string, reply: Message | undefined): Ballot {
  if (reply?.status !== 'complete' || !reply.output) return { agentId, choice: null, reason: reply?.error ?? '' };
  const given = reply.output as { reason?: string; choice?: string; ranking?: string[] };
  const reason = withAuthors(given.reason ?? '', reply.phase);
  if (!given.ranking) return { agentId, choice: given.choice ?? null, reason };
  const authors = new Map(reply.phase?.answers?.map((author, place) => [answerLabel(place), author.agentId]));
  const ranking = given.ranking.flatMap((label) => authors.get(label) ?? []);
  return { agentId, choice: ranking[0] ?? null, reason, ranking };
}

export function namesIn(phases: readonly PastPhase[]): Record<string, string> {
  return Object.fromEntries(phases.flatMap(({ replies }) => replies.map(({ agentId = '', name }) => [agentId, name])));
}
