import { quorumAdapter } from '../../../src/entries/adapters.js';
import { serve, sse } from './wire.js';

export const quorumEvent = (type, data, seat = 0) => sse({ event_type: type, turn_index: seat, data });

export const QUORUM = {
  create: quorumAdapter,
  start: quorumEvent('participant_start', { participant_name: 'Atlas', model: 'm' }),
  text: (text) => quorumEvent('chunk', { text }),
  end: quorumEvent('participant_complete', { tokens_used: 10, cost: 0.01 }),
  error: (error) => quorumEvent('error', { error }),
};

/**
 * A Quorum server with the real one's habits. A turn fails while `debate.fault` is `'error'`, and is stored but loses
 * its connection while that is `'drop'`. `stream` answers `next-turn` in its place.
 */
export async function serveQuorum(stream) {
  const debate = { id: 'd1', status: 'initialized', stopped_manually: false, total_cost: 0 };
  let responses = [];

  function nextTurn(response) {
    const { participants, max_rounds: rounds } = debate.config;
    if (['error', 'completed', 'stopped'].includes(debate.status)) {
      debate.status = 'completed';
      return response.end(quorumEvent('debate_complete', { stopped_manually: debate.stopped_manually }));
    }
    const seat = responses.length % participants.length;
    const { name, model } = participants[seat];
    const content = `Point ${responses.length + 1}.`;
    response.write(quorumEvent('participant_start', { participant_name: name, model }, seat) + QUORUM.text('Point'));
    if (debate.fault === 'error') {
      debate.status = 'error';
      return response.end(QUORUM.error('The model is down'));
    }
    responses.push({ participant_name: name, participant_index: seat, model, content, tokens_used: 100 });
    debate.total_cost += 0.25;
    debate.status = responses.length === rounds * participants.length ? 'completed' : 'running';
    if (debate.fault === 'drop') return response.end();
    response.end(
      QUORUM.text(content.slice('Point'.length)) +
        quorumEvent('participant_complete', { tokens_used: 100, cost: 0.25 }) +
        quorumEvent('error', { error: 'SELECT failed', non_critical: true }) +
        quorumEvent('quality_update', { quality_type: 'health_score', score: 70 - responses.length, coherence: 100 }) +
        quorumEvent('cost_update', { total_cost: debate.total_cost }) +
        (debate.status === 'completed' ? quorumEvent('debate_complete', { rounds_completed: rounds + 1 }) : ''),
    );
  }

  let turns = 0;
  const server = await serve((request, response) => {
    const [, id, action] = /^\/api\/v1\/debates\/v2(?:\/([^/]+))?(?:\/(.+))?$/.exec(request.url);
    if (!id) {
      Object.assign(debate, { config: request.body, status: 'initialized', total_cost: 0 });
      responses = [];
    } else if (id !== debate.id) {
      const lost = `Debate ${id} not found`;
      return action === 'next-turn' ? response.end(QUORUM.error(lost)) : response.writeHead(404).end('{}');
    }
    if (action === 'next-turn') return stream ? stream(request, response, ++turns) : nextTurn(response);
    if (action === 'resume' && debate.status !== 'paused') return response.writeHead(400).end('{"detail":"No"}');
    debate.status = { pause: 'paused', resume: 'running', stop: 'stopped' }[action] ?? debate.status;
    debate.stopped_manually ||= action === 'stop';
    response.end(JSON.stringify({ ...debate, rounds: [{ responses }, { responses: [] }] }));
  });
  return { ...server, debate, actions: () => server.requests.map(({ url }) => url.split('/').at(-1)) };
}
