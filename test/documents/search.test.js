import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { PassageIndex } from '../../src/documents/search/index.js';
import { passagesOf } from '../../src/documents/search/passages.js';

const DOCUMENTS = {
  refunds: 'You can get your money back within 30 days, and it is paid to the card.',
  delivery: 'We ship to Norway in five days. What you order is packed in the café.',
  errors: 'The code E-4012 means that the disk is full.',
  german: 'Die Rechnungen für die Straße sind im Konto.',
  russian: 'Цены на тарифы указаны в рублях.',
  arabic: 'يمكنك إلغاء الاشتراك في أي وقت.',
  chinese: '退款将在七个工作日内到账。',
  japanese: 'パスワードは設定画面で変更できます。',
  korean: '배송은 보통 사흘이 걸립니다.',
  thai: 'การรับประกันสินค้ามีระยะเวลาหนึ่งปี',
  hindi: 'भुगतान हर महीने लिया जाता है।',
};
const index = new PassageIndex();
const found = (text) => index.search([{ text, weight: 1 }]).map(({ source }) => source.title);

beforeAll(async () => {
  for (const [title, text] of Object.entries(DOCUMENTS)) await index.add({ title }, [text]);
});

it.each([
  ['How do I get a REFUND?', 'refunds'],
  ['What is the shipping time?', 'delivery'],
  ['cafe', 'delivery'],
  ['I see ｅ-４０１２', 'errors'],
  ['Wo ist die Rechnung?', 'german'],
  ['strasse', 'german'],
  ['Какая цена?', 'russian'],
  ['كيف ألغي اشتراكي؟', 'arabic'],
  ['退款要多久？', 'chinese'],
  ['パスワードを忘れました', 'japanese'],
  ['배송이 언제 오나요?', 'korean'],
  ['รับประกันนานแค่ไหน', 'thai'],
  ['भुगतान कब होता है?', 'hindi'],
])('%s finds only %s', (question, title) => expect(found(question)).toEqual([title]));

it.each(['', '?!', 'Hello, what is it that you can do?', 'Wer sind die Leute?', 'constructor __proto__ (a'])(
  '%j finds nothing',
  (question) => expect(found(question)).toEqual([]),
);

it('a rare word finds its passage and page among thousands that share the others', async () => {
  const large = new PassageIndex();
  const pages = Array.from({ length: 4000 }, (_, at) => `Invoice terms ${at === 2345 ? 'zebra' : 'apply'}`);
  await large.add({ title: 'Terms' }, pages);
  expect(large.search([{ text: 'invoice terms zebra', weight: 1 }]).map(({ page }) => page)).toEqual([2346]);
});

it('passages are short, lose nothing and split no character', () => {
  const unit = fc.constantFrom('word', ' ', '. ', '\n', '\n\n', '# ', '文', '😀', 'x'.repeat(700), '😀'.repeat(300));
  const property = fc.property(fc.array(unit, { maxLength: 200, size: 'max' }), (units) => {
    const passages = [...passagesOf(units.join(''))];
    expect(passages.join('').replace(/\s/g, '')).toBe(units.join('').replace(/\s/g, ''));
    expect(passages.filter((passage) => passage.length > 1000 || !passage.isWellFormed())).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
