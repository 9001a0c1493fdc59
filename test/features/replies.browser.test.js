import { expect } from 'chai';
import { click, frames, mount, press, textOf, unmountAll, until } from './support.js';

afterEach(unmountAll);

const call = (fields) => ({ type: 'tool', id: 'c1', name: 'weather', state: 'running', ...fields });
const weather = (fields) => ({ name: 'weather', description: '', parameters: {}, run: () => ({ c: 21 }), ...fields });

describe('what a reply carries', () => {
  it('shows a tool call from its arguments, through approval and progress, to its result', async () => {
    let finish;
    const run = (_input, { progress }) => {
      progress('Asking Oslo');
      return new Promise((resolve) => (finish = resolve));
    };
    const { say, nextCall, answer, part, button, root } = await mount({ tools: [weather({ run })] });
    await say('Weather?');
    const reply = await nextCall();
    reply.say(call({ state: 'input', inputText: '{"city":' }));
    await until(() => textOf(part('tool'))?.includes('Preparing… Arguments {"city":'));
    reply.say(call({ input: { city: '<b>Oslo</b>' } }));
    reply.end();
    await until(() => button('Approve'));
    expect(part('tool').innerText).to.include('"city": "<b>Oslo</b>"').and.include('Atlas wants to use weather.');
    expect(part('tool').querySelector('pre').textContent).to.match(/^\{/);
    expect(finish).to.equal(undefined);

    await frames(2);
    await click(button('Approve'));
    await until(() => textOf(part('tool')).includes('Asking Oslo'));
    expect(root.activeElement.localName).to.equal('summary');
    finish({ celsius: 21 });
    await answer('Mild.');
    expect(textOf(part('tool')))
      .to.include('weather Done')
      .and.include('"celsius": 21');
  });

  it('does not run a tool that is denied from the keyboard', async () => {
    let runs = 0;
    const { say, nextCall, answer, part, button } = await mount({ tools: [weather({ run: () => runs++ })] });
    await say('Weather?');
    const reply = await nextCall();
    reply.say(call());
    reply.end();
    (await until(() => button('Deny'))).focus();
    await press('Enter');
    await answer('Then I cannot say.');
    expect([runs, textOf(part('tool'))]).to.deep.equal([0, 'weather Denied']);
  });

  it("asks in the backend's words, and no longer once the reply is stopped", async () => {
    const { say, nextCall, part, button, store } = await mount();
    await say('Go');
    const reply = await nextCall();
    reply.say(call({ state: 'approval', approvalId: 'a', question: 'Delete the file?' }));
    reply.end();
    await until(() => textOf(part('tool'))?.includes('Delete the file?'));
    store.stop();
    await until(() => !button('Approve'));
    expect(part('tool').innerText).to.include('Failed').and.include('The turn ended first.');
  });

  it("gives a tool's own element the call, and keeps that element while the reply goes on", async () => {
    const { say, nextCall, part } = await mount({
      tools: [weather({ needsApproval: false, element: 'weather-card' })],
    });
    await say('Weather?');
    const first = await nextCall();
    first.say(call());
    first.end();
    const card = await until(() => part('tool')?.querySelector('weather-card'));
    const second = await nextCall();
    second.say('Mild.');
    second.end();
    await until(() => part('send'));
    expect(card.isConnected).to.equal(true);
    expect(card.call.output).to.deep.equal({ c: 21 });
  });

  it('lists each source once, and links only to web addresses', async () => {
    const { say, answer, part } = await mount();
    const source = (url, title) => ({ type: 'source', url, title });
    await say('Why?');
    await answer(
      'Because.',
      source('https://www.example.org/a', 'A study'),
      source('https://www.example.org/a'),
      source('javascript:void(0)', 'Trap'),
      source(undefined, 'report.pdf'),
    );
    const list = await until(() => part('sources'));
    expect([...list.children].map(textOf)).to.deep.equal(['A study example.org', 'Trap', 'report.pdf']);
    const links = [...list.querySelectorAll('a')].map(({ href, target, rel }) => [href, target, rel]);
    expect(links).to.deep.equal([['https://www.example.org/a', '_blank', 'noopener noreferrer']]);
  });

  it("fetches a backend's image only after a click, and offers no link that runs code", async () => {
    const { say, answer, part, parts, all } = await mount();
    const url = `${location.origin}/demo/icon.svg`;
    await say('Draw');
    await answer(
      { type: 'file', name: 'icon', mediaType: 'image/svg+xml', url },
      { type: 'file', name: 'trap', mediaType: 'text/html', url: 'javascript:void(0)' },
    );
    await until(() => part('file'));
    expect(all('.files img')).to.have.length(0);
    expect(all('.files a').map(({ href }) => href)).to.deep.equal([url]);
    await click(parts('file')[0].querySelector('button'));
    await until(() => all('.files img')[0]?.naturalWidth);
  });

  it('says how many of the tokens were cached', async () => {
    const { say, answer, part } = await mount();
    await say('Hi');
    await answer('Hello.', { type: 'usage', inputTokens: 90, outputTokens: 10, cachedTokens: 64 });
    part('message-tool').click();
    expect(textOf(part('details'))).to.equal('100 tokens (64 cached)');
  });
});
