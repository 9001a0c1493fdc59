import { expect } from 'chai';
import { click, frames, mount, press, textOf, type, unmountAll, until } from './support.js';

afterEach(unmountAll);

async function exchange(options) {
  const view = await mount(options);
  await view.say('Question');
  await view.answer('**First**');
  return view;
}

describe("a message's actions", () => {
  it('copy its Markdown, from the keyboard', async () => {
    const { part, item, root } = await exchange();
    const copied = [];
    navigator.clipboard.writeText = async (text) => void copied.push(text);
    part('actions').focus();
    await press('Enter');
    await item('Copy');
    await press('Enter');
    await until(() => textOf(root.querySelector('.announcer p:last-child')) === 'Copied.');
    delete navigator.clipboard.writeText;
    expect(copied).to.deep.equal(['**First**']);
    expect(root.activeElement === part('actions')).to.equal(true);
  });

  it('edit a question, and go to the previous and the next version with what followed each', async () => {
    const { act, dialog, confirm, answer, bodies, root } = await exchange();
    await act(0, 'Edit');
    (await dialog()).querySelector('textarea').select();
    await type('Better');
    await confirm();
    await answer('Second');
    await until(() => root.querySelector('.versions'));
    expect([...bodies(), textOf(root.querySelector('.versions'))]).to.deep.equal(['Better', 'Second', '‹ 2 of 2 ›']);
    await click(root.querySelector('.versions').querySelector('[name=previous]'));
    await until(() => bodies().join() === 'Question,First' && root.activeElement?.name === 'previous');
    await press('Tab');
    await press('Enter');
    await until(() => bodies().join() === 'Better,Second');
  });

  it('give back an edit that is refused', async () => {
    const { act, dialog, confirm, store, root } = await exchange();
    await act(1, 'Edit');
    (await dialog()).querySelector('textarea').select();
    await type('Mine');
    void store.nextTurn();
    await confirm();
    await until(() => textOf(root.querySelector('dialog[open] [role=alert]'))?.includes('An agent is speaking'));
    expect((await dialog()).querySelector('textarea').value).to.equal('Mine');
  });

  it('regenerate, also with another agent', async () => {
    const { act, confirm, answer, bodies, texts, all } = await exchange();
    await act(1, 'Regenerate');
    await answer('Again');
    expect([texts('author')[1], bodies()[1]]).to.deep.equal(['Atlas', 'Again']);
    await act(1, 'Regenerate with');
    await confirm();
    await answer('Mine');
    expect([texts('author')[1], bodies()[1], ...all('.versions').map(textOf)]).to.deep.equal([
      'Birch',
      'Mine',
      '‹ 3 of 3 ›',
    ]);
  });

  it('leave a message out and put it back, as what the next agent saw shows', async () => {
    const { act, part, store, answer, dialog, confirm } = await exchange({ instructions: 'Be brief.' });
    await act(1, 'Leave out');
    await until(() => textOf(part('mark')) === 'Left out of what the agents see');
    void store.nextTurn();
    await answer('Second');
    await act(2, 'What Birch saw');
    expect(textOf(await dialog()))
      .to.include('Be brief.')
      .and.include('Question')
      .and.not.include('First');
    await confirm();
    await act(1, 'Put back');
    await until(() => !part('mark'));
  });

  it('delete only after asking', async () => {
    const { act, dialog, confirm, bodies } = await exchange();
    await act(0, 'Delete');
    await dialog();
    await press('Escape');
    expect(bodies()).to.deep.equal(['Question', 'First']);
    await act(0, 'Delete');
    await confirm();
    await until(() => bodies().join() === 'First');
  });

  it('leave a way to the other versions of a deleted message', async () => {
    const { act, confirm, answer, bodies, root, store } = await exchange();
    await act(1, 'Regenerate');
    await answer('Second');
    await until(() => bodies().join() === 'Question,Second' && !store.$floor.get().busy);
    await act(1, 'Delete');
    await confirm();
    await until(() => root.querySelector('[data-mark=deleted]'));
    const row = root.querySelector('[data-mark=deleted]').closest('article');
    expect(row.innerText.replace(/\s+/g, ' ').trim()).to.equal('This version was deleted ‹ 2 of 2 ›');
    expect(row.querySelector('.more').checkVisibility()).to.equal(false);
    await click(row.querySelector('[name=previous]'));
    await until(() => bodies().join() === 'Question,First');
  });

  it('edit an attachment out of a question, whose earlier version keeps it', async () => {
    const { store, act, dialog, confirm, answer, nextCall, texts, root } = await mount();
    const file = (name) => ({ type: 'file', name, mediaType: 'text/plain', content: name });
    void store.send('', { files: [file('wrong.txt'), file('right.txt')] });
    await answer('First');
    await act(0, 'Edit');
    await click((await dialog()).querySelector('[type=checkbox]'));
    await confirm();
    const call = await nextCall();
    expect(call.turn.messages[0].files.map(({ name }) => name)).to.deep.equal(['right.txt']);
    store.stop();
    await until(() => !store.$floor.get().busy);
    await frames(2);
    await click(root.querySelector('[name=previous]'));
    await until(() => texts('file').length === 2);
  });

  it('are left out where the backend rules them out', async () => {
    const { part, parts, item, texts } = await exchange({ restrictions: { past: 'The past is fixed.' } });
    await click(part('actions'));
    await item('Copy');
    expect(texts('menu-item')).to.deep.equal(['Copy', 'What Atlas saw']);
    expect(parts('message-tool').map(({ ariaLabel }) => ariaLabel)).to.deep.equal(['Copy']);
  });
});
