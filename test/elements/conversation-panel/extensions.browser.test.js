import { expect } from 'chai';
import { html } from 'lit';
import { registerExtension } from '../../../src/index.js';
import { click, frames, mount, textOf, unmountAll, until } from '../../features/support.js';
import { history } from './support.js';

const undos = [];
const register = (extension) => void undos.push(registerExtension(extension));

afterEach(async () => {
  await unmountAll();
  for (const undo of undos.splice(0)) undo();
});

customElements.define(
  'test-chart',
  class extends HTMLElement {
    set data({ total }) {
      if (total < 0) throw new Error('Negative.');
      this.textContent = `Total ${total}`;
    }
  },
);

describe('an extension', () => {
  it('draws a data part in one element as it is replaced, also when registered after the part arrived', async () => {
    const { store, root, nextCall, idle } = await mount();
    const chart = (total) => ({ type: 'data', name: 'chart', id: 'sales', data: { total } });
    void store.nextTurn();
    const call = await nextCall();
    call.say(chart(1));
    await frames(3);
    register({ name: 'charts', parts: { chart: { element: 'test-chart' } } });
    const element = await until(() => root.querySelector('test-chart'));
    call.say(chart(2));
    call.end();
    await idle();
    await until(() => element.textContent === 'Total 2' && element.message.status === 'complete');
    undos.pop()();
    await until(() => !element.isConnected);
  });

  it('has its data part set off from a code fence above it', async () => {
    register({ name: 'charts', parts: { chart: { element: 'test-chart' } } });
    const { say, answer, root } = await mount();
    await say('Hi');
    await answer('```\ncode\n```', { type: 'data', name: 'chart', data: { total: 1 } });
    const figure = await until(() => root.querySelector('figure'));
    const chart = await until(() => root.querySelector('test-chart'));
    expect(chart.getBoundingClientRect().top - figure.getBoundingClientRect().bottom).to.be.above(5);
  });

  it('draws the fences that are on screen already, keeps them when another comes, and gives them back', async () => {
    const text = '```plan\nA to B\n```';
    const { root } = await mount({ messages: [{ role: 'agent', agentId: 'atlas', text }] });
    const alone = Object.assign(document.body.appendChild(document.createElement('chat-markdown')), { text });
    undos.push(() => alone.remove());
    const inBoth = (selector) => [root, alone.shadowRoot].every((each) => each.querySelector(selector));
    await until(() => inBoth('pre'));
    const unregister = registerExtension({ name: 'plans', fences: { plan: { element: 'test-chart' } } });
    undos.push(unregister);
    await until(() => inBoth('test-chart'));
    const element = root.querySelector('test-chart');
    register({ name: 'another' });
    await frames(2);
    expect([element.code, element.isConnected]).to.deep.equal(['A to B', true]);
    unregister();
    await until(() => inBoth('pre') && !element.isConnected);
  });

  it('has each of its faults logged once', async () => {
    const [errors, { error }] = [[], console];
    console.error = (_text, { message }) => errors.push(message);
    undos.push(() => (console.error = error));
    const failing = (message) => () => {
      throw new Error(message);
    };
    register({ name: 'broken', views: { messageHeader: failing('Header'), messageFooter: failing('Footer') } });
    await mount({ messages: history(4) });
    expect(errors).to.deep.equal(['Header', 'Footer']);
  });

  it('has an icon under each reply for an action, in the views that it names', async () => {
    const quoted = [];
    const quote = { label: 'Quote', icon: 'M4 4h16', run: (_panel, { text }) => quoted.push(text) };
    register({ name: 'quotes', shownIn: ['simple'], messageActions: [quote] });
    const { panel, root } = await mount({ messages: [{ role: 'agent', agentId: 'atlas', text: 'Words' }] });
    expect(root.querySelector('[aria-label=Quote]')).to.equal(null);
    panel.view = 'simple';
    await click(await until(() => root.querySelector('[aria-label=Quote]')));
    expect(quoted).to.deep.equal(['Words']);
  });

  it('takes the place of a built-in feature with its name', async () => {
    register({ name: 'sources', views: { sources: (_panel, { parts }) => html`<i>${parts.length} cited</i>` } });
    const { store, answer, part } = await mount();
    void store.nextTurn();
    await answer('Words', { type: 'source', url: 'https://example.org/' });
    expect([part('sources'), textOf(part('message')).includes('1 cited')]).to.deep.equal([undefined, true]);
  });

  it('that throws everywhere is named in the console, and the chat goes on', async () => {
    const fail = () => {
      throw new Error('Broken.');
    };
    const [errors, { error }] = [[], console];
    console.error = (text) => errors.push(text);
    undos.push(() => (console.error = error));
    const views = Object.fromEntries(['toolbar', 'tray', 'divider', 'messageTools'].map((place) => [place, fail]));
    const parts = { chart: { element: 'test-chart', toText: fail } };
    register({ name: 'broken', views, parts, messageActions: fail, composerTools: fail, connect: fail });

    const { say, answer, bodies, part, item } = await mount({ messages: history(1) });
    await say('Hi');
    await answer({ type: 'data', name: 'chart', data: { total: -1 } }, 'Still here');
    await click(part('actions'));
    await item('Copy');
    expect(bodies().at(-1)).to.equal('Still here');
    expect(errors).to.include('The extension "broken" failed.');
  });

  it('with a mistake in its shape is refused, with the field’s name', () => {
    expect(() => register({ name: 'typo', shownIn: ['Small'] })).to.throw('shownIn must be a list of some of: full');
    expect(() => register({ name: 'typo', views: { header: () => '' } })).to.throw('unknown place "header"');
  });
});
