import type { Decoder, Reply } from '../kit/index.js';
import { problems } from '../problems.js';
import type { DebateState } from './traits.js';

interface WireEvent {
  event_type: string;
  turn_index: number;
  data?: {
    participant_name?: string;
    model?: string;
    text?: string;
    tokens_used?: number;
    cost?: number;
    quality_type?: string;
    score?: number;
    error?: string;
    non_critical?: boolean;
    stopped_manually?: boolean;
  };
}

/** Reads one `next-turn` stream to its very end: at one version of the server, health comes after the turn's end. */
export function decodeTurn(reply: Reply, state: DebateState): Decoder<WireEvent> {
  let cost = 0;
  let ended = false;
  return {
    read({ event_type: type, turn_index: seat, data = {} }) {
      switch (type) {
        case 'chunk':
          return reply.write('text', data.text);
        case 'participant_start':
          reply.emit({ type: 'speaker', name: data.participant_name ?? '', agentId: state.seats[seat] });
          return reply.emit({ type: 'usage', model: data.model });
        case 'participant_complete':
          reply.finished = true;
          cost = data.cost ?? 0;
          // The server gives one count for prompt and reply together. `cost_update` has running totals only.
          return reply.emit({ type: 'usage', inputTokens: data.tokens_used, outputTokens: 0, cost: data.cost });
        case 'quality_update':
          if (data.quality_type !== 'health_score' || typeof data.score !== 'number') return;
          return reply.emit({ type: 'health', score: data.score });
        case 'error':
          // A failed quality check does not harm the turn, and its text can hold SQL.
          if (data.non_critical) return;
          if (data.error === `Debate ${state.id} not found`) throw problems.error('debate-lost');
          return reply.fail(data.error);
        case 'debate_complete':
          ended = true;
          if (reply.finished) return;
          if (!data.stopped_manually) reply.fail('it took no turn');
          reply.emit({ type: 'state', state: { ...state, ended } });
          throw problems.error('debate-over');
      }
    },
    end() {
      reply.emit({ type: 'state', state: { ...state, ended, taken: state.taken + 1, cost: state.cost + cost } });
    },
  };
}
