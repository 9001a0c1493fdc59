import { zipSync } from 'fflate';
import { readFile } from 'node:fs/promises';
import { describe, expect, it } from 'vitest';
import { documentPages, htmlText } from '../../src/documents/reading/index.js';
import { docxOf, oldOfficeFileOf, paragraph, pdfOf, run } from '../support/document-files.js';

const bytesOf = (text) => new TextEncoder().encode(text);

describe('a PDF', () => {
  const pdf = pdfOf(['Café prices\nrose', '', 'The end']);

  it.each([
    ['as it is', pdf],
    ['after a byte order mark and a blank line', Buffer.concat([bytesOf('\ufeff\r\n'), pdf])],
    ['with bytes after its end', Buffer.concat([pdf, new Uint8Array(3000)])],
  ])('gives the text of each page %s', async (_, bytes) => {
    expect(await documentPages(bytes)).toEqual(['Café prices\nrose', '', 'The end']);
  });

  it('that a browser has printed gives Arabic and Hebrew as they were typed', async () => {
    const [page] = await documentPages(await readFile(new URL('../fixtures/right-to-left.pdf', import.meta.url)));
    expect(page.split('\n')).toEqual([
      'مرحبا بالعالم الجميل لا سلام 25 يوما, PDF نعم',
      'שלום עולם יפה 30 יום',
      'Say مرحبا بالعالم now  ok',
    ]);
  });

  it('gives what is filled into its form', async () => {
    expect(await documentPages(pdfOf(['Order'], { field: ['City', 'Oslo'] }))).toEqual(['Order\nCity: Oslo']);
  });

  it('tells each page, and reads no more once it is cancelled', async () => {
    const reading = new AbortController();
    const told = [];
    const onProgress = (...progress) => told.push(progress.join('/')) === 3 && reading.abort();
    const pages = documentPages(pdfOf(Array(200).fill('Words')), { signal: reading.signal, onProgress });
    await expect(pages).rejects.toMatchObject({ name: 'AbortError' });
    expect(told).toEqual(['0', '1/200', '2/200']);
  });
});

it('a DOCX keeps its headings, line breaks, numbers, cells and notes, and drops what was deleted', async () => {
  const row = (...cells) => `<w:tr>${cells.map((text) => `<w:tc>${paragraph(text)}</w:tc>`).join('')}</w:tr>`;
  const step = (text) =>
    `<w:p><w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>${run(text)}</w:p>`;
  const body = [
    `<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr>${run('料金 &amp; &lt;terms&gt;')}</w:p>`,
    `<w:p>${run('Re')}${run('funds')}<w:r><w:br/></w:r><w:del>${run('never')}</w:del><w:ins>${run('take a week')}</w:ins>`,
    '<w:r><w:footnoteReference w:id="2"/></w:r></w:p>',
    `${step('Ask')}${step('Wait')}<w:tbl>${row('Plan', '', 'Price')}${row('Team', 'new', '49')}</w:tbl>`,
  ];
  const file = docxOf(body.join(''), {
    footnotes: `<w:footnote w:id="2">${paragraph('At most')}</w:footnote>`,
    numbering:
      '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum>' +
      '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
  });
  expect(await documentPages(file)).toEqual([
    '# 料金 & <terms>\n\nRefunds\ntake a week[1]\n\n1. Ask\n2. Wait\n\nPlan | | Price\nTeam | new | 49\n\n1. At most ↑',
  ]);
});

it.each([
  ['a scan', () => pdfOf(['', '']), 'document-without-text'],
  ['a PDF with a password', () => pdfOf(['Secret'], { hasPassword: true }), 'document-locked'],
  ['a PDF that is cut short', () => pdfOf(['Words']).slice(0, 60), 'document-damaged'],
  ['a PDF of 2,001 pages', () => pdfOf(Array(2001).fill('a')), 'document-too-many-pages'],
  ['a DOCX without words', () => docxOf('<w:p/>'), 'document-without-text'],
  ['a DOCX with a password', () => oldOfficeFileOf('EncryptedPackage'), 'document-locked'],
  ['a DOCX that is cut short', () => docxOf(paragraph('Words')).slice(0, 80), 'document-damaged'],
  ['a small DOCX that unpacks to too much', () => docxOf(' '.repeat(30_000_000)), 'document-too-long'],
  ['an old Word file', () => oldOfficeFileOf('WordDocument'), 'document-old-word'],
])('%s is refused with its reason', async (_, make, code) => {
  await expect(documentPages(make())).rejects.toMatchObject({ problem: { code } });
});

it('other files are left to other readers', async () => {
  const others = [
    bytesOf('It starts with %PDF-1.7, they say'),
    zipSync({ 'a.txt': bytesOf('a') }),
    oldOfficeFileOf('Workbook'),
  ];
  for (const bytes of others) expect(await documentPages(bytes)).toBeUndefined();
});

it('a web page gives its title and its words, without scripts and menus', async () => {
  const page =
    '<!DOCTYPE html><TITLE>Help &amp; more</TITLE><style>p{}</style><nav><ul><li>Home</ul></nav><H2>Returns</H2>' +
    '<p>Within\r\n  <b>30</b>&nbsp;days<script>alert("<p>")</script><ul><li><p>Box</p><li>Label</ul>';
  expect(await htmlText(page)).toEqual({
    title: 'Help & more',
    text: '## Returns\n\nWithin 30\u00a0days\n\n- Box\n- Label',
  });
});
