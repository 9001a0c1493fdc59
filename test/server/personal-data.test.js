import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { replies } from '../support/conversation.js';
import { callTo, tool } from '../support/tools.js';
import { eventually } from '../support/waiting.js';
import { connect, DATABASES, useServer } from './support.js';

const fileOf = (word) => ({
  type: 'file',
  name: 'notes.txt',
  mediaType: 'text/plain',
  content: `${word} `.repeat(5000),
});
const texts = (store) => store.$messages.get().map(({ text }) => text);

describe.each(DATABASES)('on %s', (database) => {
  const server = useServer({
    database,
    allowRewriting: true,
    tools: [
      tool('invoices', (_, { person, cite }) => {
        cite({ title: `${person.name}-record` });
        return `${person.name}-invoice`;
      }),
    ],
    instructions: ({ person }) => `Plan: ${person.data}`,
    authorize({ headers }) {
      const name = headers.get('x-name');
      return !name || { id: `account-${name}`, name, data: `${name}-plan`, read: true, speak: true, manage: true };
    },
  });
  const as = (name, id) => connect(server, id, { headers: { 'x-name': name } });
  const withInvoices = ({ steps }) => (steps.length > 0 ? ['Here.'] : [callTo('invoices')]);

  it('a person is exported whole, and then erased from every table, while others keep what is theirs', async () => {
    server.answerWith(withInvoices);
    const id = `shared-${randomUUID()}`;
    const [ann, bob, alone, deleted] = await Promise.all([
      as('Ann', id),
      as('Bob', id),
      as('Ann', 'own'),
      as('Ann', 'deleted'),
    ]);
    await alone.send('Ann-alone', { files: [fileOf('Ann-own-file')] });
    await deleted.send('Ann-deleted');
    await fetch(`${server.endpoint}/remove?conversation=deleted`, {
      method: 'POST',
      headers: { 'x-name': 'Ann', 'content-type': 'application/json' },
      body: '{"undoable":true}',
    });
    await ann.send('Ann-draft', { files: [fileOf('Ann-file')] });
    await ann.editMessage(ann.$messages.get()[0].id, 'Ann-opening');
    await bob.send('Bob-question', { files: [fileOf('Bob-file')] });
    await ann.send('Ann-whisper', { to: ['bo'] });
    ann.rename('Ann-title');
    const rated = replies(bob)[1].id;
    ann.annotate(rated, { rating: 'down', ratingComment: 'Ann-comment' });
    bob.annotate(rated, { rating: 'up' });
    await eventually(async () => expect(await server.dump()).toMatch(/Ann-comment.*"up"|"up".*Ann-comment/));
    const { personId } = ann.$messages.get()[0];

    const exported = await server.exportPerson('account-Ann');
    expect(exported.conversations.map(({ id, isShared }) => [id, isShared]).sort()).toEqual([
      ['deleted', false],
      ['own', false],
      [id, true],
    ]);
    const json = JSON.stringify(exported);
    for (const word of ['alone', 'own-file', 'deleted', 'draft', 'opening', 'file', 'whisper', 'comment'])
      expect(json).toContain(`Ann-${word}`);
    expect(exported.conversations.find(({ isShared }) => isShared)).toMatchObject({
      title: 'Ann-title',
      toolCalls: [{ output: 'Ann-invoice' }, { output: 'Ann-invoice' }],
    });
    expect(json).not.toMatch(/Bob-|Secret brief/);
    expect(await server.dump()).toContain('Ann-file');

    await server.erasePerson('account-Ann');
    expect(await server.dump()).not.toMatch(new RegExp(`Ann\\b|${personId}`));
    expect(await server.exportPerson('account-Ann')).toEqual({ id: 'account-Ann', conversations: [] });
    await eventually(() => expect(texts(alone)).toEqual([]));
    for (const store of [bob, await as('Bob', id)]) {
      // The edited message leaves a place, from which the reply to its other version can be reached.
      await eventually(() => expect(texts(store)).toEqual(['', 'Here.', 'Bob-question', 'Here.']));
      const kept = await store.export('json');
      for (const word of ['Bob-file', 'Bob-invoice', 'Bob-record', '"up"']) expect(kept).toContain(word);
      expect(store.$title.get()).toBe('Bob-question');
    }
    await bob.send('Go on');
    expect(JSON.stringify(server.adapter.turns.at(-1))).not.toMatch(/Ann\b/);
  });

  it('a visitor is erased by their personId, also in the middle of a reply and with a message waiting', async () => {
    const id = randomUUID();
    const [visitor, other] = [await connect(server, id), await connect(server, id)];
    await other.send('Stays');
    const hand = server.answerByHand();
    void visitor.send('Visitor-question');
    await hand.say('So far');
    void visitor.send('Visitor-waiting');
    await eventually(() => expect(other.$waiting.get()).toHaveLength(1));
    await server.erasePerson(other.$waiting.get()[0].personId);
    expect(await server.dump()).not.toContain('Visitor-');
    await eventually(() => expect([texts(other)[0], other.$waiting.get(), hand.open()]).toEqual(['Stays', [], []]));
  });

  it('their options, agents and instructions go with them, and those of others stay', async () => {
    server.answerWith(({ output }) => [
      output ? JSON.stringify({ reason: 'Why not', choice: output.properties.choice.enum[0] }) : 'Here.',
    ]);
    const id = `shared-${randomUUID()}`;
    const [cy, dee] = await Promise.all([as('Cy', id), as('Dee', id)]);
    await dee.decide('Dee-question', { options: ['Dee-yes', 'Dee-no'] });
    await cy.decide('Cy-question', { options: ['Cy-yes', 'Cy-no'] });
    dee.addAgent({ name: 'Kept', instructions: 'Dee-brief' });
    await eventually(() => expect(cy.$agents.get()).toHaveLength(3));
    cy.addAgent({ name: 'Cy-agent', instructions: 'Cy-brief' });
    cy.updateAgent('ada', { name: 'Cy-name', instructions: 'Cy-rewrite' });
    cy.updateAgent('kept', { instructions: 'Dee-brief', description: 'Cy-line' });
    cy.setChatMode('decide');
    cy.setModeSettings({ options: ['Cy-this', 'Cy-that'] });
    await eventually(() => expect(dee.$modeSettings.get().options).toEqual(['Cy-this', 'Cy-that']));
    expect(dee.wire()).not.toContain('typists');

    const json = JSON.stringify(await server.exportPerson('account-Cy'));
    for (const word of ['yes', 'agent', 'brief', 'name', 'rewrite', 'line', 'this'])
      expect(json).toContain(`Cy-${word}`);
    expect(json).not.toMatch(/Dee-|Secret brief/);

    await server.erasePerson('account-Cy');
    // The name, or an agent's id made from it. A random id may end in "cy".
    expect((await server.dump()).match(/Cy\b.{0,20}|cy-[a-z]{4}/g)).toBeNull();
    await eventually(() => expect(dee.$agents.get().map(({ name }) => name)).toEqual(['Ada', 'Bo', 'Kept']));
    expect(await dee.export('json')).toMatch(/Dee-brief[^]*Decided: Dee-yes/);
    dee.setChatMode('round-robin');
    await dee.send('@Ada go on');
    expect(server.adapter.turns.findLast(({ agent }) => agent.id === 'ada').instructions).toContain(
      'Secret brief for Ada.',
    );
  });

  it.each([
    ['clear', (store) => store.clear()],
    ['export and import', async (store) => store.import(await store.export('json'))],
  ])('what they typed goes with them after another person’s %s', async (_, change) => {
    server.answerWith(() => ['Here.']);
    const id = `shared-${randomUUID()}`;
    const [eve, fay] = await Promise.all([as('Eve', id), as('Fay', id)]);
    eve.addAgent({ name: 'Eve-agent', instructions: 'Eve-brief' });
    eve.updateAgent('ada', { instructions: 'Eve-rewrite', avatar: 'Eve-face' });
    eve.setChatMode('decide');
    eve.setModeSettings({ options: ['Eve-this', 'Eve-that'] });
    eve.setChatMode('round-robin');
    await eve.send('Eve-question');
    await eventually(() => expect(texts(fay)).toContain('Here.'));
    await change(fay);
    await fay.send('Fay-again');
    expect(await fay.export('json')).not.toContain('typists');

    expect(JSON.stringify(await server.exportPerson('account-Eve'))).toContain('Eve-brief');
    await server.erasePerson('account-Eve');
    expect((await server.dump()).match(/Eve-\w+/g)).toBeNull();
  });

  it('what an import has put in the place of their words is not theirs', async () => {
    const id = `shared-${randomUUID()}`;
    const [gil, hal] = await Promise.all([as('Gil', id), as('Hal', id)]);
    gil.updateAgent('ada', { description: 'Gil-line' });
    await eventually(() => expect(hal.$agents.get()[0].description).toBe('Gil-line'));
    await hal.import((await hal.export('json')).replace('Gil-line', 'Hal-line'));
    expect(JSON.stringify(await server.exportPerson('account-Gil'))).not.toContain('Hal-line');
    await server.erasePerson('account-Gil');
    expect(await server.dump()).toContain('Hal-line');
  });

  it('what an import has brought back is still its typist’s', async () => {
    const id = `shared-${randomUUID()}`;
    const [ida, jo] = await Promise.all([as('Ida', id), as('Jo', id)]);
    ida.addAgent({ name: 'Ida-agent', instructions: 'Ida-brief' });
    ida.updateAgent('ada', { description: 'Ida-line', avatar: 'Ida-face' });
    ida.setChatMode('decide');
    ida.setModeSettings({ options: ['Ida-this', 'Ida-that'] });
    await eventually(() => expect(jo.$modeSettings.get().options).toHaveLength(2));
    const file = await jo.export('json');
    ida.updateAgent('ada', { avatar: 'Ida-other-face' });
    await eventually(() => expect(jo.$agents.get()[0].avatar).toBe('Ida-other-face'));
    jo.removeAgent('ida-agent');
    jo.updateAgent('ada', { description: 'Jo-line' });
    jo.setModeSettings({ options: ['Jo-this', 'Jo-that'] });
    await jo.import(file);

    const json = JSON.stringify(await server.exportPerson('account-Ida'));
    for (const word of ['agent', 'brief', 'line', 'face', 'this']) expect(json).toContain(`Ida-${word}`);
    expect((await server.exportPerson('account-Jo')).conversations[0].settings).toEqual([]);
    await server.erasePerson('account-Ida');
    expect((await server.dump()).match(/Ida-\w+/gi)).toBeNull();
  });

  it('another’s imported agent stays, although the person once had one of its name', async () => {
    const id = `shared-${randomUUID()}`;
    const [ida, jo, josOwn] = await Promise.all([as('Ida', id), as('Jo', id), as('Jo', `shared-${randomUUID()}`)]);
    const critic = () => jo.$agents.get().find(({ name }) => name === 'Critic');
    ida.addAgent({ name: 'Critic', instructions: 'Ida-brief' });
    await eventually(() => expect(critic()).toBeDefined());
    jo.removeAgent('critic');
    josOwn.addAgent({ name: 'Critic', instructions: 'Jo-brief' });
    await josOwn.send('Hello');
    await jo.import(await josOwn.export('json'));

    await server.erasePerson('account-Ida');
    await jo.send('Still there?');
    expect(critic()).toMatchObject({ instructions: 'Jo-brief' });
  });

  it('an agent whose first name has been taken meanwhile gets it back with a number', async () => {
    const id = `shared-${randomUUID()}`;
    const [kim, lou] = await Promise.all([as('Kim', id), as('Lou', id)]);
    const names = () => lou.$agents.get().map(({ name }) => name);
    kim.updateAgent('ada', { name: 'Kim-name' });
    await eventually(() => expect(names()).toEqual(['Kim-name', 'Bo']));
    lou.updateAgent('bo', { name: 'ADA' });
    await lou.send('Hello');
    await server.erasePerson('account-Kim');
    await eventually(() => expect(names()).toEqual(['Ada 2', 'ADA']));
  });

  it('names that the person alone had swapped or taken come back as they were', async () => {
    const id = `shared-${randomUUID()}`;
    const [max, nia] = await Promise.all([as('Max', id), as('Nia', id)]);
    const names = () => nia.$agents.get().map(({ name }) => name);
    await nia.send('Hello');
    max.updateAgent('ada', { name: 'Max-name' });
    max.updateAgent('bo', { name: 'Ada' });
    max.addAgent({ id: 'third', name: 'Bo' });
    await eventually(() => expect(names()).toEqual(['Max-name', 'Ada', 'Bo']));
    await server.erasePerson('account-Max');
    await eventually(() => expect(names()).toEqual(['Ada', 'Bo']));
  });

  it('an unknown id is nobody, and no id is a mistake', async () => {
    await server.erasePerson('nobody');
    await expect(server.erasePerson()).rejects.toThrow('Give the id that authorize gave');
  });
});

describe('a conversation that is erased while it is open', () => {
  const server = useServer({
    mode: 'decide',
    options: ['yes', 'no'],
    rule: 'unanimous',
    authorize: () => ({ id: 'ann', read: true, speak: true }),
  });

  it('starts again with the config’s settings for its mode', async () => {
    const settings = { options: ['yes', 'no'], rule: 'unanimous' };
    server.answerWith(() => ['{"choice":"yes","reason":"Fine."}']);
    const ann = await connect(server, 'own');
    await ann.send('Ship?');
    await server.erasePerson('ann');
    await eventually(() => expect(texts(ann)).toEqual([]));
    expect(ann.$modeSettings.get()).toMatchObject(settings);
    await ann.send('Ship now?');
    expect(ann.$modeSettings.get()).toMatchObject(settings);
  });
});
