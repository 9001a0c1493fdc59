import { expect } from 'chai';
import { click, frames, mount, picture, textOf, unmountAll, until } from './support.js';

afterEach(unmountAll);

const note = (name = 'note.txt') => new File(['Hello'], name, { type: 'text/plain' });

describe('attachments', () => {
  it('previews dropped and pasted files, removes one, and sends the rest without words', async () => {
    const { drop, paste, part, parts, all, nextCall } = await mount();
    expect(drop(note('a.txt'), note('b.txt'))).to.equal(false);
    await until(() => parts('file').length === 2);
    paste([await picture()]);
    await until(() => all('.tray canvas')[0]?.width === 40);
    await click(all('[aria-label="Remove a.txt"]')[0]);
    await until(() => parts('file').length === 2);
    expect(textOf(part('send'))).to.equal('Send');
    await click(part('send'));

    const { turn } = await nextCall();
    expect(turn.messages[0].files.map(({ name }) => name)).to.deep.equal(['b.txt', 'chart.png']);
    await until(() => all('[part~=user-message] [part=file]').length === 2);
    expect(all('.tray [part=file]')).to.have.length(0);
  });

  it('pastes the text, not the picture, of something copied from a spreadsheet', async () => {
    const { paste, parts } = await mount();
    expect(paste([await picture()], 'a\tb')).to.equal(true);
    await frames(5);
    expect(parts('file')).to.have.length(0);
  });

  it('refuses each unfit file by name, keeps the fit ones, and sends nothing', async () => {
    const { drop, store, all, parts, calls } = await mount();
    const refusesFile = ({ url }) => url && 'This model reads no images.';
    store.configure({ adapter: { ...store.$settings.get().adapter, refusesFile } });
    drop(
      new File([new Uint8Array(10_000_001)], 'huge.log'),
      new File([new Uint8Array([80, 75, 3, 4, 0, 0])], 'a.zip'),
      new File([], 'empty.txt'),
      await picture(),
      ...Array.from({ length: 11 }, (_, index) => note(`${index + 1}.txt`)),
    );
    await until(() => all('.refusals p').length === 5);
    expect(all('.refusals p').map(textOf)).to.deep.equal([
      'huge.log was not attached. It is over the limit of 10 MB.',
      'a.zip was not attached. It is not an image, a PDF, a DOCX or a text file.',
      'empty.txt was not attached. It is empty.',
      'chart.png was not attached. This model reads no images.',
      '11.txt was not attached. A message takes at most 10 files.',
    ]);
    expect([parts('file').length, calls.length]).to.deep.equal([10, 0]);
  });

  it('keeps the words and the files of a message that is rejected', async () => {
    const { drop, say, store, part, all } = await mount();
    drop(note());
    await until(() => part('file'));
    store.configure({ adapter: { ...store.$settings.get().adapter, refusesFile: () => 'No files.' } });
    await say('Read this');
    await until(() => textOf(part('notice'))?.includes('"note.txt" cannot be sent'));
    await frames(2);
    expect([part('composer').value, all('.tray [part=file]').length]).to.deep.equal(['Read this', 1]);
  });

  it('shows the files of a message that waits', async () => {
    const { store, part } = await mount();
    void store.send('One');
    void store.send('Two', { files: [{ type: 'file', name: 'note.txt', mediaType: 'text/plain', content: 'Hello' }] });
    await until(() => textOf(part('waiting'))?.includes('note.txt'));
  });

  it('takes no file from someone who may only read', async () => {
    const { drop } = await mount({ rights: { speak: false, manage: false, rewrite: false } });
    expect(drop(note())).to.equal(true);
  });

  it('leaves files with their conversation when the panel shows another', async () => {
    const [first, second] = [await mount(), await mount()];
    first.drop(note());
    await until(() => first.part('file'));
    first.panel.store = second.store;
    await until(() => !first.part('file'));
    first.panel.store = first.store;
    await until(() => first.part('file'));
  });
});
