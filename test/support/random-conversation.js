/**
 * Random things that people do to a conversation, and what has to hold whatever they do. A test brings the `place`:
 * `{ store(person), settle(), reload(person), reseed?(agents) }`, whose agents are `CAST` and whose backend is the
 * session's.
 */
import fc from 'fast-check';
import { expect } from 'vitest';

export const MODES = ['round-robin', 'manual', 'handoff', 'moderated', 'council', 'decide'];
const NAMES = ['Ada', 'Brook', 'Cyrus', 'Dana'];
const MARKER = /SECRET\d+x/g;

/** An agent's colour tells it from an earlier one with its name, and every client is sent it. */
const agentNamed = (name, serial) => ({ name, color: `#${String(serial).padStart(6, '0')}` });
export const CAST = NAMES.slice(0, 3).map(agentNamed);

const markersIn = (value) => [...new Set(JSON.stringify(value).match(MARKER))];
const among = (items, pick) => items[pick % items.length];
const agentOf = (store, pick) => among(store.$agents.get(), pick);
const recent = (store, pick) => among(store.$messages.get().slice(-4), pick);

function addressees(store, { pick, other }) {
  return [...new Set([agentOf(store, pick), ...(other % 2 ? [agentOf(store, other >> 1)] : [])])].filter(Boolean);
}

/** Each is called with the session, the acting person's store and the step. */
const MOVES = {
  send: (session, store) => session.send(store, 'Go on.'),
  mention: (session, store, { pick }) => session.send(store, `@${agentOf(store, pick)?.name}, and you?`),
  whisper: (session, store, step) => session.send(store, 'Between us.', addressees(store, step)),
  whispering(_session, store, step) {
    const to = addressees(store, step).map(({ id }) => id);
    store.configure({ draftTo: store.$settings.get().draftTo || to.length === 0 ? undefined : to });
  },
  draft: (session, store, { person }) => store.setDraft(session.secret([], person)),
  next: (session, store) => session.start(store, () => store.nextTurn(), store.$floor.get()),
  run: (session, store, { pick }) => session.start(store, () => store.run({ rounds: 1 + (pick % 2) })),
  summarize: (session, store, { pick }) => session.start(store, () => store.summarize(agentOf(store, pick)?.id ?? '')),
  decide: (_session, store) => store.decide('Which?', { options: ['a', 'b'] }),
  retry: (session, store) => session.start(store, () => store.retry()),
  regenerate: (session, store, { pick, other }) =>
    session.start(store, () =>
      store.regenerate(recent(store, pick)?.id, { agentId: other % 2 ? agentOf(store, other >> 1)?.id : undefined }),
    ),
  finish(session, store) {
    session.expected = store.$floor.get();
    for (const request of session.open()) request.end();
  },
  fail: (session, _store, { pick }) => among(session.open(), pick)?.end(new Error('It broke.')),
  stop: (_session, store) => store.stop(),
  skip: (_session, store, { pick }) => store.skip(among(store.$floor.get().unfinished, pick)?.id),
  sendWaiting: (_session, store, { pick }) => store.sendWaiting(among(store.$waiting.get(), pick)?.id),
  pick: (_session, store, { pick }) => store.toggleAgent(agentOf(store, pick)?.id ?? ''),
  mute: (_session, store, { pick, other }) => store.muteAgent(agentOf(store, pick)?.id ?? '', other % 3 === 0),
  move: (_session, store, { pick, other }) => store.moveAgent(agentOf(store, pick)?.id ?? '', other % 3),
  remove: (_session, store, { pick }) => store.removeAgent(agentOf(store, pick)?.id ?? ''),
  add(session, store) {
    const free = NAMES.find((name) => store.$agents.get().every((agent) => agent.name !== name));
    if (free) store.addAgent(agentNamed(free, ++session.serial));
  },
  reseed(session, _store, { pick }) {
    if (!session.place.reseed) return;
    const seat = pick % CAST.length;
    session.place.reseed(session.cast.toSpliced(seat, 1));
    session.cast = session.cast.with(seat, agentNamed(NAMES[seat], ++session.serial));
    session.place.reseed(session.cast);
  },
  mode: (_session, store, { pick }) => store.setChatMode(among(MODES, pick)),
  replies: (_session, store, { pick }) => store.configure({ replies: pick % 2 ? 'round' : 'one' }),
  delete: (_session, store, { pick }) => store.deleteMessage(recent(store, pick)?.id),
  version(_session, store, { pick, other }) {
    const message = among(
      store.$messages.get().filter(({ versions }) => versions),
      pick,
    );
    return message && store.showVersion(message.id, among(message.versions, other).id);
  },
  reload: (session, _store, { person }) => (session.reloading = session.place.reload(person)),
};

const WEIGHTS = { finish: 10, next: 5, send: 3, whisper: 4, mention: 2, pick: 3, whispering: 2 };
const small = fc.nat(11);

/** Lists of steps, each by one of `people` people, who are numbered from 0. */
export function randomSteps({ people = 1, length = 40 } = {}) {
  const kinds = Object.keys(MOVES).flatMap((kind) => Array(WEIGHTS[kind] ?? 1).fill(kind));
  const step = fc.record({ kind: fc.constantFrom(...kinds), pick: small, other: small, person: fc.nat(people - 1) });
  return fc.array(step, { maxLength: length, size: 'max' });
}

export class Session {
  place;
  cast = CAST;
  serial = CAST.length;
  /** What the backend was asked, the moderator's questions included. */
  requests = [];
  /** By marker: the colours of the agents that may read it, and the person who wrote it. */
  secrets = new Map();
  /** How often a named speaker was compared with the one who spoke, and a marker was found where it belongs. */
  checked = { turns: 0, secrets: 0 };

  /** It holds each reply until a step ends it, and quotes a whisper that it has not answered yet. */
  backend = {
    respond: (turn, { signal }) => this.#respond(turn, signal),
  };

  #person = 0;
  #startedInPrivate;
  #errors = [];

  open() {
    return this.requests.filter(({ end, signal }) => end && !signal.aborted);
  }

  secret(agents, person = this.#person) {
    const marker = `SECRET${this.secrets.size}x`;
    this.secrets.set(marker, { readers: agents.map(({ color }) => color), person });
    return marker;
  }

  send(store, text, whisperTo) {
    const { draftTo } = store.$settings.get();
    const to = whisperTo ?? (draftTo && store.$agents.get().filter(({ id }) => draftTo.includes(id)));
    const words = to ? `${text} ${this.secret(to)}` : text;
    if (whisperTo) return store.send(words, { to: to.map(({ id }) => id) });
    return this.start(store, () => store.send(words), store.whoIsNext(words));
  }

  start(store, act, expected) {
    if (!store.$floor.get().busy) {
      this.expected = expected;
      this.#startedInPrivate = !!store.$settings.get().draftTo;
    }
    return act();
  }

  /** Takes the steps, and after each calls `afterStep` with what it led to. */
  async play(place, steps, afterStep) {
    this.place = place;
    for (const step of steps) {
      const known = this.requests.length;
      this.#person = step.person;
      this.expected = this.#startedInPrivate = undefined;
      // Most actions resolve only when their turns have ended, which takes a later step.
      (async () => MOVES[step.kind](this, place.store(step.person), step))().catch((error) => this.#errors.push(error));
      await this.reloading;
      await place.settle();
      // A refusal has a code. Anything else is a defect.
      expect(this.#errors.filter((error) => !error.problem)).toEqual([]);
      const turns = this.requests.slice(known).map(({ turn }) => turn);
      await afterStep({ step, turns, store: place.store(step.person) });
    }
  }

  /** No marker has reached an agent outside its audience, and nothing that was started in private is public. */
  expectPrivacy({ turns, store }) {
    for (const turn of turns) {
      for (const marker of markersIn(turn)) {
        expect(this.secrets.get(marker).readers, `${marker} reached ${turn.agent.name}`).toContain(turn.agent.color);
        this.checked.secrets += 1;
      }
      const sharers = this.requests.filter((request) => request.turn.threadId === turn.threadId);
      expect(new Set(sharers.map((request) => request.turn.agent.color)).size, 'agents on one thread').toBe(1);
    }
    const open = store.$messages.get().filter(({ audience }) => !audience);
    expect(markersIn(open.map(({ text }) => text)), 'markers in public').toEqual([]);
    expect(markersIn(store.$title.get())).toEqual([]);
    if (this.#startedInPrivate) expect(open.filter(({ turnId }) => turns.some(({ id }) => id === turnId))).toEqual([]);
  }

  /** The markers in `value` that are not this person's own. */
  othersSecretsIn(value, person) {
    return markersIn(value).filter((marker) => this.secrets.get(marker).person !== person);
  }

  /** Whoever was named as next before the step is who was asked. */
  expectTurns({ step, turns }) {
    const { nextIds, undecided, busy } = this.expected ?? { undecided: true };
    const asked = turns.filter(({ agent }) => agent.name !== 'Moderator').map(({ agent }) => agent.id);
    // The end of a reply need not lead to another, and a request may be refused.
    if (undecided || (asked.length === 0 && (busy || step.kind === 'finish' || this.#errors.splice(0).length > 0)))
      return;
    expect(asked.toSorted(), 'who spoke').toEqual(nextIds.toSorted());
    this.checked.turns += 1;
  }

  async *#respond(turn, signal) {
    const request = { turn, signal };
    const count = this.requests.push(request);
    const name = among(turn.agents, count).name;
    if (turn.agent.name === 'Moderator') return yield { type: 'text', text: name };

    const latest = turn.messages.findLast(({ role, agentId }) => role === 'user' || agentId === turn.agent.id);
    const quoted = latest?.role === 'user' ? markersIn(latest.text).join(' ') : '';
    const error = await new Promise((resolve) => {
      request.end = resolve;
      signal.addEventListener('abort', () => resolve(signal.reason));
    });
    request.end = undefined;
    if (error) throw error;
    const reason = `Reply ${count}. ${quoted} @${name}, what next?`;
    const { choice, ranking } = turn.output?.properties ?? {};
    const vote = choice ? { choice: among(choice.enum, count) } : { ranking: ranking?.items.enum };
    yield { type: 'text', text: turn.output ? JSON.stringify({ reason, ...vote }) : reason };
  }
}
