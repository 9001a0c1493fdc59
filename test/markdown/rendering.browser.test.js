import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { expect } from 'chai';
import { loadLibraries, mount, show, texts, until } from './browser-support.js';

describe('what loads on demand', () => {
  it('code and formulas are readable at once and improve when their code arrives', async () => {
    const body = show('```js\nconst a = 1;\n```\n\n$x^2$');
    expect(texts(body, 'code')).to.deep.equal(['const a = 1;\n', 'x^2']);
    await until(() => body.querySelector('.keyword') && body.querySelector('msup'));
    expect(texts(body, 'code')).to.deep.equal(['const a = 1;\n']);
  });
});

describe('finished Markdown', () => {
  before(loadLibraries);

  it('prices are not math', () => {
    const body = show('Small is **$4.20**, large is $9, and sets cost $15-$30.');
    expect(body.textContent).to.equal('Small is $4.20, large is $9, and sets cost $15-$30.');
    expect(texts(body, 'strong')).to.deep.equal(['$4.20']);
    for (const text of ['$5 or 6$', '$HOME/$USER', 'US$5 and US$ 6', '5$ or 6$', '$5 ($6)', 'rated $$ or $$$']) {
      expect(show(text).textContent).to.equal(text);
    }
  });

  it('formulas are MathML in all the usual notations, and a broken one shows its source', () => {
    const body = show('$a_1*b$ \\(c\\) $2x$\n\n$$\na\n- b\n$$\n\n\\[ x^2 \\]\n\n```math\ny\n```\n\n$\\nope{$');
    expect(body.querySelectorAll('math')).to.have.length(6);
    expect(body.querySelectorAll('math[display=block]')).to.have.length(3);
    expect(body.lastChild.textContent).to.equal('\\nope{');
  });

  it('bold works beside CJK punctuation', () => {
    const body = show('**结论：**明天出发\n\nこれは**「青」**です');
    expect(texts(body, 'strong')).to.deep.equal(['结论：', '「青」']);
    expect(body.textContent).not.to.include('*');
  });

  it('a table cell holds line breaks and escaped bars', () => {
    const body = show('| Day | Plan |\n|---|--:|\n| Mon | pack<br>leave |\n| Tue | a \\| b |');
    expect([...body.querySelectorAll('td')].map((cell) => cell.innerText)).to.deep.equal([
      'Mon',
      'pack\nleave',
      'Tue',
      'a | b',
    ]);
    expect(body.querySelectorAll('td')[1].align).to.equal('right');
  });

  it('raw HTML is shown as text', () => {
    const text = 'Is Box<Item> the same as <crate>? <img src=x onerror="window.ran=1"><br>';
    expect(show(text).textContent).to.equal(text);
    expect(show('<script>window.ran=1</script>').querySelector('script')).to.equal(null);
  });

  it('safe links open in a new tab without an opener, and others are not live', () => {
    const body = show('[a](https://example.test/) [x](javascript:void(0)) [y](JAVA&#9;script:1) <data:text/html,z>');
    expect(texts(body, '[href]')).to.deep.equal(['a']);
    expect(body.querySelector('a')).to.include({ target: '_blank', rel: 'noopener noreferrer' });
  });

  it('task lists, strikethrough and bare addresses work', () => {
    for (const gap of ['\n', '\n\n']) {
      const body = show(`- [x] ~~one~~${gap}- [ ] www.example.test, ~5 to~6`);
      expect([...body.querySelectorAll('input')].map((box) => box.checked)).to.deep.equal([true, false]);
      expect(texts(body, 'li, del, [href]')).to.deep.equal([
        'one',
        'one',
        'www.example.test, ~5 to~6',
        'www.example.test',
      ]);
    }
  });

  it('an image loads only when it is clicked or allowed', () => {
    const text = '![A chart](/chart.png)';
    const body = show(text);
    expect(body.querySelector('img')).to.equal(null);
    body.querySelector('button').click();
    expect(body.querySelector('img')).to.include({ alt: 'A chart', src: `${location.origin}/chart.png` });
    expect(show(text, { imageOrigins: () => location.origin }).querySelector('img')).to.exist;
  });

  it('a list inside an item follows it as closely as the next item would', () => {
    const body = show('Before\n\n- one\n  - inner\n- two');
    const [outer, inner] = [...body.querySelectorAll('ul')].map((list) => parseFloat(getComputedStyle(list).marginTop));
    expect(outer).to.be.above(0);
    expect(inner).to.equal(0);
  });

  it('a comment keeps its colour over several lines', () => {
    const body = show('```js\n/* one\nconst two\n*/\nconst a = "b";\n```');
    expect(texts(body, '.comment').join('')).to.equal('/* one\nconst two\n*/\n');
    expect(texts(body, '.keyword')).to.deep.equal(['const ']);
  });

  it('wide code and tables scroll inside the message', () => {
    const body = show(
      `\`\`\`\n${'wide '.repeat(99)}\n\`\`\`\n\n${'|head '.repeat(20)}\n${'|-'.repeat(20)}\n\n${'x'.repeat(300)}`,
    );
    expect(body.scrollWidth).to.equal(400);
    for (const wide of body.querySelectorAll('pre, table')) expect(wide.scrollWidth).to.be.above(800);
  });

  it('a table breaks no word, also in late rows and while it arrives', () => {
    const late = '| $1,250,000.75 | Donaudampfschifffahrtsgesellschaft und mehr | `a_long_function_name()` |';
    for (const [rows, done] of [
      [5, true],
      [80, true],
      [80, false],
    ]) {
      const body = show(`|a|b|c|\n|-|-|-|\n${'|1|2|3|\n'.repeat(rows)}${late}\n`, { done });
      const cells = [...body.querySelectorAll('td')];
      for (const cell of cells.slice(-3)) {
        const word = new Range();
        const text = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT).nextNode();
        word.setStart(text, 0);
        word.setEnd(text, text.data.split(' ')[0].length);
        expect(word.getClientRects()).to.have.length(1);
        expect(word.getBoundingClientRect().right).to.be.at.most(cell.getBoundingClientRect().right);
      }
      expect(body.scrollWidth).to.equal(400);
      expect(body.firstChild.scrollWidth).to.be.above(400);
      if (done) expect(cells[2].offsetLeft).to.equal(cells.at(-1).offsetLeft);
    }
  });

  it('a long paragraph flows as one', () => {
    const text = 'Some words are here. '.repeat(1500).trim();
    const { body, view } = mount();
    view.update(text, false);
    view.update(text, true);
    const plain = body.appendChild(Object.assign(document.createElement('p'), { textContent: text }));
    expect(body.firstChild.innerText).to.equal(text);
    expect(body.firstChild.offsetHeight).to.equal(plain.offsetHeight);
  });

  it("a footnote's marker leads to its note", () => {
    const body = show('One[^1] two[^b]\n\n[^1]: Eurostat\n[^b]: OECD');
    body.querySelectorAll('sup button')[1].click();
    expect(body.getRootNode().activeElement.textContent).to.equal('b.OECD');
  });

  it('long blocks keep their order, their numbers and their widest line', () => {
    const numbers = Array.from({ length: 250 }, (_, index) => `${index + 5}`);
    const list = show(numbers.map((number) => `${number}. ${number}`).join('\n'));
    expect(
      [...list.children].flatMap((part) => [...part.children].map((_, index) => `${part.start + index}`)),
    ).to.deep.equal(numbers);
    expect(texts(show(`|n|\n|-|\n${numbers.join('\n')}`), 'td')).to.deep.equal(numbers);
    expect(texts(show(numbers.join('\n\n')), 'p')).to.deep.equal(numbers);
    expect(show(`~~~\n${numbers.join('\n')}\n${'wide '.repeat(99)}`).querySelector('pre').scrollWidth).to.be.above(
      2000,
    );
    const paragraph = show('One **bold. word** here. '.repeat(900));
    expect(paragraph.textContent.trim()).to.equal('One bold. word here. '.repeat(900).trim());
  });

  it('each block takes its own direction', () => {
    const body = show('שלום\n\nHello\n\n- مرحبا');
    expect([...body.children].map((block) => getComputedStyle(block).direction)).to.deep.equal(['rtl', 'ltr', 'rtl']);
  });

  it('a press on Copy that spans new text copies the code exactly', async () => {
    const code = 'if (a) {\n\n\tb = "<é>";  \n}';
    const start = `\`\`\`js\n${code}\n\`\`\`\n\nMore`;
    const { body, view } = mount({ t: (text) => (text === 'Copied' ? 'Kopiert' : text) });
    view.update(start, false);
    const button = body.querySelector('button');
    const { x, y } = button.getBoundingClientRect();
    await sendMouse({ type: 'move', position: [Math.round(x + 9), Math.round(y + 9)] });
    await sendMouse({ type: 'down' });
    view.update(`${start} words`, true);
    // The word shows only for a moment.
    await Promise.all([until(() => button.textContent === 'Kopiert'), sendMouse({ type: 'up' })]);

    const field = document.body.appendChild(document.createElement('textarea'));
    field.focus();
    for (const key of [{ down: 'Control' }, { press: 'v' }, { up: 'Control' }]) await sendKeys(key);
    expect(field.value).to.equal(code);
  });
});
