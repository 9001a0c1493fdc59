import { OwnError, type Adapter, type AdapterEvent, type Restrictions, type Turn } from '../../core/index.js';
import { httpClient, parseEndpoint, requestJson, withPath, type BackendError } from '../../http/index.js';
import { isOver, LOST, OVER, planDebate, type Debate, type DebateState } from './debate.js';
import { decodeTurn } from './decoder.js';
import { delegating } from '../shared/delegate.js';
import { httpTraits, type HttpAdapterOptions } from '../shared/options.js';
import { readReply } from '../shared/reply.js';

export interface QuorumOptions extends HttpAdapterOptions {
  /** From 1 to 5. 5 by default: a turn costs nothing until it is asked for. */
  rounds?: number;
}

const PAUSED = 'This debate is paused. Resume it to go on.';

function restrictionsOf(state: DebateState | undefined): Restrictions {
  return {
    'turn-order': 'Quorum decides who speaks.',
    past: 'Quorum keeps its own transcript, which cannot be changed.',
    summary: 'Quorum takes no turn outside the debate.',
    ...(state && {
      roster: 'The agents of a Quorum debate are fixed once it has begun.',
      messages: 'A Quorum debate takes no messages after its topic.',
    }),
    ...(state && isOver(state) && { messages: OVER, retry: OVER }),
  };
}

/** For a Quorum server. The first message is the topic, and each turn lets the debate's next agent speak. */
export function quorumAdapter(options: QuorumOptions = {}): Adapter {
  const client = httpClient(options);
  const rounds = Number(options.body?.max_rounds ?? options.rounds ?? 5);
  /** The threads with a request in flight. The server would let one agent speak twice. */
  const busy = new Set<string>();
  /** Why a debate may take no turn, by its id. The server would take one even while paused. */
  const holds = new Map<string, string>();

  const urlOf = (route: string): URL =>
    withPath(parseEndpoint(options.endpoint), (path) => {
      return `${path.replace(/\/api(\/v1(\/debates(\/v2)?)?)?$/, '')}/api/v1/debates/v2${route}`;
    });

  async function call(id: string, action: '' | 'pause' | 'resume' | 'stop', signal: AbortSignal): Promise<Debate> {
    const url = urlOf(`/${encodeURIComponent(id)}${action && `/${action}`}`);
    try {
      return await requestJson<Debate>(client, { url, method: action ? 'POST' : 'GET', signal });
    } catch (error) {
      throw (error as BackendError).status === 404 ? new OwnError(LOST, { cause: error }) : error;
    }
  }

  async function create(turn: Turn, signal: AbortSignal): Promise<DebateState> {
    const { body, seats } = planDebate(turn, options, rounds);
    const { id } = await requestJson<Debate>(client, { url: urlOf(''), body, signal });
    if (typeof id !== 'string') throw new Error('The server did not create a debate. Check the endpoint.');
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
    if (busy.has(turn.threadId))
      throw new OwnError('A Quorum debate takes one turn at a time. Wait for this one to end.');
    busy.add(turn.threadId);
    try {
      const { unsettled, ...state } = (turn.state as DebateState | undefined) ?? (await create(turn, signal));
      if (turn.paused === false && holds.get(state.id) === PAUSED) holds.delete(state.id);
      const hold = isOver(state) ? OVER : turn.paused ? PAUSED : holds.get(state.id);
      if (hold) throw new OwnError(hold);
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
      if ((error as BackendError).code === 'context-overflow') delete (error as BackendError).code;
      throw error;
    } finally {
      busy.delete(turn.threadId);
    }
  }

  const traits = httpTraits(options);
  return {
    model: traits.model,
    directsTurns: true,
    needsNetwork: (agent) => traits.needsNetwork?.({ ...agent, endpoint: undefined }) ?? true,
    restrictions: (state) => restrictionsOf(state as DebateState | undefined),
    refusesFile: ({ name }) => `${name} cannot be sent: a Quorum debate takes no files.`,

    respond: (turn, { signal }) => delegating(takeTurn(turn, signal)),

    async command(command, stored) {
      const state = stored as DebateState | undefined;
      if (!state || isOver(state) || holds.get(state.id) === OVER) return;
      const { signal } = new AbortController();
      if (command === 'resume') {
        holds.delete(state.id);
        await call(state.id, 'resume', signal).catch((error: BackendError) => {
          // The server's answer for a debate that is not paused, which is what was wanted.
          if (error.status !== 400) throw error;
        });
      } else if (command === 'pause') {
        holds.set(state.id, PAUSED);
        await call(state.id, 'pause', signal);
      } else {
        await call(state.id, 'stop', signal);
        holds.set(state.id, OVER);
        return { ...state, ended: true };
      }
    },
  };
}
