import { expect } from 'chai';
import { create, loadLibraries, mount, show, texts } from './browser-support.js';

function* stream(view, text, step = 1) {
  for (let end = step; end < text.length + step; end += step) {
    view.update(text.slice(0, end), false);
    yield text.slice(0, end);
  }
}

describe('Markdown that is still arriving', () => {
  before(loadLibraries);

  it('never shows a raw marker, and words once shown stay', () => {
    const text = [
      '## A *title*',
      'Some **bold**, *slanted*, ***both***, __strong__, ~~gone~~, `code` and [a **link**](https://example.test/a_(b) "T").',
      '**结论：**明天出发',
      '- one\n  - **two**\n- [x] three',
      '1. first\n2. second',
      '> quoted `text`',
      '| a | b |\n|:--|--:|\n| **c** | d |',
      '```js\nlet a\n```',
      '---',
      'End',
    ].join('\n\n');
    const { body, view } = create();
    let before = '';
    for (const sent of stream(view, text)) {
      const shown = body.textContent.replace(/\s/g, '');
      expect(shown, sent).not.to.match(/[*_~`#[\]()|>\v-]|https/);
      expect(shown.slice(0, before.length), sent).to.equal(before);
      before = shown;
    }
    expect(before).to.match(/End$/);
  });

  it('an open fence is already code, and markers inside code stay as they are', () => {
    const body = show('Set max_turns first.\n\n````md\n```js\na ** b_[c](', { done: false });
    expect(texts(body, 'p, pre')).to.deep.equal(['Set max_turns first.', '```js\na ** b_[c](']);
  });

  it('a half-received address is never clickable', () => {
    const url = 'https://example.test/a.b/c?d=e';
    for (const text of [
      `[a](${url})`,
      `[a](<${url}> "t")`,
      `<${url}>`,
      url,
      `**${url}**`,
      `[${url}](${url})`,
      `[a]\n\n[a]: ${url}`,
      `[a]\n\n[a]:\n${url}`,
      `|a|\n|-|\n|${url}|`,
      `- ${url}`,
    ]) {
      const { body, view } = create();
      for (const sent of stream(view, `${text}\n\nEnd`)) {
        for (const link of body.querySelectorAll('[href]')) expect(link.href, sent).to.equal(url);
      }
      expect(body.querySelector('[href]'), text).to.exist;
    }
  });

  it('a selection survives new text and the end of the reply', () => {
    const start = 'Pick these three words';
    const text = `${start} and **more**.\n\n\`\`\`js\nlet a;\n\`\`\`\n\n${'slow words '.repeat(400)}`;
    const { body, view } = mount();
    view.update(start, false);
    const node = body.firstChild.firstChild;
    getSelection().setBaseAndExtent(node, 5, node, start.length);
    for (let end = start.length; end < text.length; end += 7) view.update(text.slice(0, end), false);
    view.update(text, true);
    expect(getSelection().toString()).to.equal('these three words');
  });

  it('the end of a reply replaces no node', () => {
    const text = `${'- item **a**\n'.repeat(99)}\n|a|b|\n|-|-|\n${'|c|`d`|\n'.repeat(99)}\n\`\`\`js\n${'let a;\n'.repeat(99)}\`\`\`\n\nEnd`;
    const { body, view } = create();
    Array.from(stream(view, text, 20));
    const observer = new MutationObserver(() => {});
    observer.observe(body, { subtree: true, childList: true, attributes: true, characterData: true });
    view.update(text, true);
    expect(observer.takeRecords()).to.have.length(0);
  });

  it('a comment keeps its colour from line to line, and ends', () => {
    const comment = `/* start\n${'const inside = 1;\n'.repeat(60)}*/\n`;
    const { body, view } = create();
    Array.from(stream(view, `\`\`\`js\n${comment}const after = 2;\nlet`, 7));
    expect(texts(body, '.comment').join('')).to.equal(comment);
    expect(texts(body, '.keyword').map((word) => word.trim())).to.deep.equal(['const']);
  });

  it('a finished block is drawn once, however often the text around it is parsed', () => {
    const asked = [];
    const { view } = create({ t: (text) => (asked.push(text), text) });
    view.update('- [x] done\n\nThen', false);
    expect(asked).not.to.be.empty;
    asked.length = 0;
    view.update('- [x] done\n\nThen **more**', false);
    view.update('- [x] done\n\nThen **more**.', true);
    expect(asked).to.be.empty;
  });

  it('a vertical tab, as office programs write it, breaks the line', () => {
    const { body, view } = create();
    view.update('one **two\vthree', false);
    expect(texts(body, 'strong')).to.deep.equal(['two\nthree']);
    view.update('one **two\v', true);
    expect(body.textContent).to.equal('one **two');
  });

  it('markers that never close show when the reply ends', () => {
    const { body, view } = create();
    view.update('a **b [c', false);
    expect(body.textContent).to.equal('a b c');
    view.update('a **b [c', true);
    expect(body.textContent).to.equal('a **b [c');
  });

  it('text that is taken back leaves the page, with its definitions', () => {
    const { body, view } = create();
    view.update('[a] one\n\n[a]: https://example.test\n\ntwo', false);
    view.update('[a] one', false);
    expect(body.innerHTML).to.equal('<p dir="auto">[a] one</p>');
    view.update('', true);
    expect(body.innerHTML).to.equal('');
  });
});
