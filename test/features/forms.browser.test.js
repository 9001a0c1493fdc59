import { expect } from 'chai';
import { click, frames, mount, textOf, unmountAll, until } from './support.js';

afterEach(unmountAll);

/** Shows a tool's form. `answers` gets what the tool is given. */
async function asked(schema, message = 'Tell us') {
  const answers = [];
  const run = async (_, { ask }) => answers.push(await ask({ message, schema }));
  const view = await mount({ tools: [{ name: 'ask', description: '', parameters: {}, needsApproval: false, run }] });
  await view.say('Go');
  const reply = await view.nextCall();
  reply.say({ type: 'tool', id: 'c1', name: 'ask', state: 'running', input: {} });
  reply.end();
  const form = await until(() => view.part('form'));
  const control = (label) => [...form.querySelectorAll('label')].find((each) => textOf(each).startsWith(label)).control;
  const fill = (values) => {
    for (const [label, value] of Object.entries(values)) {
      control(label)[typeof value === 'boolean' ? 'checked' : 'value'] = value;
      control(label).dispatchEvent(new Event('input', { bubbles: true }));
    }
  };
  const submit = async () => {
    form.requestSubmit();
    await frames(3);
  };
  const answer = async () => {
    await submit();
    await until(() => answers.length);
    return answers[0];
  };
  return { ...view, form, answers, control, fill, submit, answer };
}

const object = (properties, required) => ({ type: 'object', properties, required });

describe('a form', () => {
  it('gives each kind of field its type, keeps defaults, and leaves out what is empty', async () => {
    const { fill, answer } = await asked(
      object({
        fullName: { type: 'string' },
        age: { type: 'integer', minimum: 0 },
        share: { type: 'number', default: 0.5 },
        agrees: { type: 'boolean', default: true },
        size: { enum: [1, 2], enumNames: ['Small', 'Large'] },
        at: { type: 'string', format: 'date-time', default: '2030-03-04T05:06:00.000Z' },
        tags: {
          type: 'array',
          items: {
            anyOf: [
              { const: 'a', title: 'Apples' },
              { const: 'p', title: 'Pears' },
            ],
          },
        },
        notes: { type: 'array', items: { type: 'string' } },
        rows: { type: 'array', items: { type: 'object' } },
        unused: { type: 'string' },
        extra: object({ city: { type: 'string' }, urgent: { type: 'boolean' } }, ['city']),
      }),
    );
    fill({ 'Full name': ' Ann ', Age: '0', Size: '1', Pears: true, Notes: 'one \n\ntwo', Rows: '[{"a":1}]' });
    expect(await answer()).to.deep.equal({
      ...{ fullName: 'Ann', age: 0, share: 0.5, agrees: true, size: 2, at: '2030-03-04T05:06:00.000Z' },
      ...{ tags: ['p'], notes: ['one', 'two'], rows: [{ a: 1 }] },
    });
  });

  it('reads references and nullable fields, as Pydantic writes them, even one that refers to itself', async () => {
    const nullable = (schema) => ({ anyOf: [schema, { type: 'null' }] });
    const properties = {
      plan: { allOf: [{ $ref: '#/$defs/Plan' }], title: 'Your plan' },
      seats: nullable({ type: 'integer' }),
      note: nullable({ type: 'string' }),
      parent: nullable({ $ref: '#' }),
    };
    const { fill, answer } = await asked({
      ...object(properties, ['plan', 'note']),
      $defs: { Plan: { enum: ['pro'] } },
    });
    fill({ 'Your plan': '0', Seats: '3' });
    expect(await answer()).to.deep.equal({ plan: 'pro', seats: 3, note: null });
  });

  for (const [schema, values, expected] of [
    [{ type: 'string' }, { 'Your answer': 'Oslo' }, 'Oslo'],
    [{ type: 'boolean' }, {}, false],
    [{ type: 'object' }, {}, {}],
  ]) {
    it(`takes a single ${schema.type}`, async () => {
      const { fill, answer } = await asked(schema);
      fill(values);
      expect(await answer()).to.deep.equal(expected);
    });
  }

  it('points at a wrong field, and keeps what was typed when only the whole is refused', async () => {
    const schema = object(
      { code: { type: 'string', pattern: '^[A-Z]\\-\\d' }, count: { type: 'number', multipleOf: 5 } },
      ['code'],
    );
    const { form, root, control, fill, submit, answers, answer } = await asked(schema);
    for (const code of ['', 'nope']) {
      fill({ Code: code });
      await submit();
      expect([root.activeElement === control('Code'), !!control('Code').validationMessage]).to.deep.equal([true, true]);
    }
    fill({ Code: 'A-17x', Count: '7' });
    await submit();
    await until(() => /not taken.*multiple of 5/.test(textOf(form)));
    expect(answers).to.deep.equal([]);
    fill({ Count: '10' });
    expect(await answer()).to.deep.equal({ code: 'A-17x', count: 10 });
  });

  it('shows its words as text, and can be declined with nothing filled in', async () => {
    const markup = '<img src=x>';
    const { form, part, button, answers } = await asked(
      object({ a: { title: markup, description: markup } }, ['a']),
      markup,
    );
    expect([form.querySelector('img'), textOf(form).split(markup).length]).to.deep.equal([null, 4]);
    await frames(2);
    await click(button('Decline'));
    await until(() => !part('form'));
    expect(answers).to.deep.equal([null]);
  });
});
