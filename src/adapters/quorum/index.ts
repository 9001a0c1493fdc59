import type { Adapter, AdapterEvent, Turn } from '../../core/index.js';
import { BackendError, httpClient, parseEndpoint, readReply, requestJson, withPath } from '../kit/index.js';
import type { HttpAdapterOptions } from '../options.js';
import { problems } from '../problems.js';
import { planDebate, type Debate } from './debate.js';
import { decodeTurn } from './decoder.js';
import { delegating } from './delegate.js';
import { isOver, quorumTraits, type DebateState } from './traits.js';

export interface QuorumOptions extends HttpAdapterOptions {
  /** From 1 to 5. 5 by default: a turn costs nothing until it is asked for. */
  rounds?: number;
}

/** For a Quorum server. The first message is the topic, and each turn lets the debate's next agent speak. */
export function quorumAdapter(options: QuorumOptions = {}): Adapter {
  const client = httpClient(options);
  /** The threads with a request in flight. The server would let one agent speak twice. */
  const busy = new Set<string>();
  /** Why a debate may take no turn, by its id. The server would take one even while paused. */
  const holds = new Map<string, 'debate-paused' | 'debate-over'>();

  const urlOf = (route: string): URL =>
    withPath(parseEndpoint(options.endpoint), (path) => {
      return `${path.replace(/\/api(\/v1(\/debates(\/v2)?)?)?$/, '')}/api/v1/debates/v2${route}`;
    });

  async function call(id: string, action: '' | 'pause' | 'resume' | 'stop', signal: AbortSignal): Promise<Debate> {
    const url = urlOf(`/${encodeURIComponent(id)}${action && `/${action}`}`);
    try {
      return await requestJson<Debate>(client, { url, method: action ? 'POST' : 'GET', signal });
    } catch (error) {
      throw error instanceof BackendError && error.status === 404
        ? problems.error('debate-lost', undefined, { cause: error })
        : error;
    }
  }

  async function create(turn: Turn, signal: AbortSignal): Promise<DebateState> {
    const rounds = Number(turn.body?.max_rounds ?? options.body?.max_rounds ?? options.rounds ?? 5);
    const { body, seats } = planDebate(turn, options, rounds);
    const { id } = await requestJson<Debate>(client, { url: urlOf(''), body, signal });
    if (typeof id !== 'string') throw problems.error('debate-not-created');
    return { id, seats, turns: seats.length * rounds, taken: 0, cost: 0 };
  }

  /** After a turn that did not end well. Returns the turn's events if the server finished it all the same. */
  async function recover(state: DebateState, signal: AbortSignal): Promise<AdapterEvent[] | undefined> {
    const debate = await call(state.id, '', signal);
    const missed = debate.rounds.flatMap(({ responses }) => responses)[state.taken];
    if (missed) {
      const { participant_name: name, participant_index: seat, content: text, model } = missed;
      const cost = debate.total_cost - state.cost;
      return [
        { type: 'speaker', name, agentId: state.seats[seat] },
        { type: 'text', text },
        { type: 'usage', inputTokens: missed.tokens_used, outputTokens: 0, cost, model },
        { type: 'state', state: { ...state, taken: state.taken + 1, cost: debate.total_cost } },
      ];
    }
    if (!debate.stopped_manually && (debate.status === 'error' || debate.status === 'completed')) {
      // Only this pair revives a failed debate. Asking again at once would complete it for good.
      await call(state.id, 'pause', signal);
      await call(state.id, 'resume', signal);
    }
  }

  async function* takeTurn(
    turn: Turn,
    signal: AbortSignal,
  ): AsyncGenerator<AdapterEvent | AsyncGenerator<AdapterEvent>> {
    if (busy.has(turn.threadId)) throw problems.error('debate-busy');
    busy.add(turn.threadId);
    try {
      const { unsettled, ...state } = (turn.state as DebateState | undefined) ?? (await create(turn, signal));
      if (turn.paused === false && holds.get(state.id) === 'debate-paused') holds.delete(state.id);
      const hold = isOver(state) ? 'debate-over' : turn.paused ? 'debate-paused' : holds.get(state.id);
      if (hold) throw problems.error(hold);
      const missed = unsettled && (await recover(state, signal));
      if (missed) return yield* missed;

      yield { type: 'state', state: { ...state, unsettled: true } };
      const url = urlOf(`/${encodeURIComponent(state.id)}/next-turn`);
      // This GET spends money, so only the person may repeat it.
      const request = { url, method: 'GET', headers: { accept: 'text/event-stream' }, retries: 0, signal } as const;
      yield readReply(
        signal,
        () => client(request),
        (reply) => decodeTurn(reply, state),
      );
    } catch (error) {
      // The server builds the prompt, so a retry with less history would only spend more.
      if (!(error instanceof BackendError && error.code)) throw error;
      throw new BackendError('backend-failed', { reason: error.reason ?? '' }, { status: error.status });
    } finally {
      busy.delete(turn.threadId);
    }
  }

  return {
    ...quorumTraits(options),

    respond: (turn, { signal }) => delegating(takeTurn(turn, signal)),

    async command(command, stored) {
      const state = stored as DebateState | undefined;
      if (!state || isOver(state) || holds.get(state.id) === 'debate-over') return;
      const { signal } = new AbortController();
      if (command === 'resume') {
        holds.delete(state.id);
        await call(state.id, 'resume', signal).catch((error: BackendError) => {
          // The server's answer for a debate that is not paused, which is what was wanted.
          if (error.status !== 400) throw error;
        });
      } else if (command === 'pause') {
        holds.set(state.id, 'debate-paused');
        await call(state.id, 'pause', signal);
      } else {
        await call(state.id, 'stop', signal);
        holds.set(state.id, 'debate-over');
        return { ...state, ended: true };
      }
    },
  };
}
