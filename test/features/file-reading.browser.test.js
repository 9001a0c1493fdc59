import { expect } from 'chai';
import { render } from 'lit';
import { fileReaders, renderEncoding } from '../../src/features/attachments/reading/index.js';
import { ENCODINGS } from '../../src/documents/reading/index.js';
import { fill } from '../../src/language/index.js';

async function read(content, name = 'NOTES', type = '') {
  // In one piece, as a picked file is. Firefox cannot decode a picture whose first piece is tiny.
  const file = new File([await new Blob([content].flat()).arrayBuffer()], name, { type });
  for (const reader of fileReaders) if (await reader.accepts(file)) return reader.read(file);
}
const refusalOf = (...file) => read(...file).catch((error) => error.problem.code);

const latin = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
const utf16 = (text) => new Uint8Array(Uint16Array.from(text, (letter) => letter.charCodeAt(0)).buffer);
const swapped = (bytes) => bytes.map((_, index) => bytes[index ^ 1]);

/** A browser encodes only UTF-8, so this runs its decoder backwards. */
function savedAs(encoding, text) {
  const decoder = new TextDecoder(encoding);
  const bytesByLetter = new Map();
  for (let code = 0xffff; code >= 0; code--) {
    const bytes = code > 0xff ? [code >> 8, code & 0xff] : [code];
    bytesByLetter.set(decoder.decode(Uint8Array.from(bytes)), bytes);
  }
  return Uint8Array.from([...text].flatMap((letter) => bytesByLetter.get(letter)));
}

const RUSSIAN = 'город,погода\nМосква,дождь и сильный ветер\nКазань,ясно и тепло\n';

describe('reading text', () => {
  const UNICODE = {
    'UTF-8': 'café\nau lait',
    'UTF-8 with a byte order mark and CRLF': '\ufeffcafé\r\nau lait',
    'UTF-16 LE': utf16('\ufeffcafé\r\nau lait'),
    'UTF-16 BE': swapped(utf16('\ufeffcafé\r\nau lait')),
    'UTF-16 without a byte order mark': utf16('café\nau lait'),
  };
  for (const [how, bytes] of Object.entries(UNICODE)) {
    it(`reads a file with no type that was saved as ${how}`, async () => {
      expect(await read(bytes)).to.deep.equal({
        type: 'file',
        name: 'NOTES',
        mediaType: 'text/plain',
        content: 'café\nau lait',
      });
    });
  }

  const LEGACY = {
    'Windows-1251': RUSSIAN,
    'Windows-1252': 'Straße;Größe;Preis\nMüller & Söhne;groß;12 €\nBäckerei Köhler;für später;3 €\n',
    Shift_JIS: '都市,天気\n東京,雨のち晴れです\n大阪,くもりで風が強い\n',
    GB18030: '城市,天气\n北京,今天有小雨和大风\n上海,明天是晴天\n',
    'EUC-KR': '도시,날씨\n서울,오늘은 비가 옵니다\n부산,내일은 맑습니다\n',
  };
  for (const [encoding, content] of Object.entries(LEGACY)) {
    it(`reads ${encoding}, and says so`, async () => {
      expect(await read(savedAs(encoding, content))).to.include({ encoding, content });
    });
  }

  it('finds the encoding of a file whose first megabyte is ASCII', async () => {
    const { content } = await read(['1,2\n'.repeat(250_000), savedAs('windows-1251', RUSSIAN.repeat(3))]);
    expect(content.slice(-RUSSIAN.length)).to.equal(RUSSIAN);
  });

  it('takes source code and SVG for text, whatever type the system gave them', async () => {
    expect(await read('let a;', 'a.ts', 'video/mp2t')).to.include({ mediaType: 'text/plain', content: 'let a;' });
    expect(await read('<svg/>', 'a.svg', 'image/svg+xml')).to.include({ content: '<svg/>' });
  });

  it('refuses what is empty, too large or not text', async () => {
    const files = ['', '\ufeff', new Uint8Array(10_000_001), latin('PK\x03\x04\0\0'), '\x01\x02\x03'];
    expect(await Promise.all(files.map((content) => refusalOf(content)))).to.deep.equal(
      ['empty', 'empty', 'too-large', 'not-text-or-image', 'not-text-or-image'].map((code) => `attachment-${code}`),
    );
  });

  it('shows the words of a guess, and reads the file again in each encoding that the person chooses', async () => {
    const root = document.createElement('div').attachShadow({ mode: 'open' });
    let file;
    const show = (next) => render(renderEncoding((file = next), show, { t: fill, root }), root);
    const choose = (value) => Object.assign(root.querySelector('select'), { value }).dispatchEvent(new Event('change'));
    show(await read(savedAs('windows-1251', RUSSIAN)));
    expect(root.querySelector('select').value).to.equal('Windows-1251');
    expect(root.querySelector('samp').textContent).to.equal(RUSSIAN);
    for (const encoding of Object.keys(ENCODINGS)) choose(encoding);
    choose('Windows-1252');
    expect(file.content).to.match(/^ãîðîä,/);
    choose('Windows-1251');
    expect(file.content).to.equal(RUSSIAN);
    show({ ...file });
    expect(root.textContent).to.include('NOTES was read as Windows-1251. If it looks wrong, attach it again');
  });
});

describe('reading a picture', () => {
  /** Red on the left, and on the right blue or nothing. */
  function drawn(width, height, type, right = '#00f') {
    const context = new OffscreenCanvas(width, height).getContext('2d');
    Object.assign(context, { fillStyle: right }).fillRect(0, 0, width, height);
    Object.assign(context, { fillStyle: '#f00' }).fillRect(0, 0, Math.floor(width / 2), height);
    return context.canvas.convertToBlob({ type });
  }

  async function opened(url) {
    const bitmap = await createImageBitmap(await (await fetch(url)).blob());
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    return { size: [bitmap.width, bitmap.height], at: (x, y) => [...context.getImageData(x, y, 1, 1).data] };
  }

  it('turns a photo upright, scales it, and drops its metadata', async () => {
    const turnRight = 'Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0GPS 59.91 N';
    const jpeg = await drawn(3000, 1500, 'image/jpeg');
    const exif = latin(`\xff\xe1\0${String.fromCharCode(turnRight.length + 2)}${turnRight}`);
    const { url, preview, name, mediaType } = await read([jpeg.slice(0, 2), exif, jpeg.slice(2)], 'IMG.JPEG');
    const [picture, small] = [await opened(url), await opened(preview)];
    expect([name, mediaType, picture.size, small.size]).to.deep.equal([
      'IMG.JPEG',
      'image/jpeg',
      [784, 1568],
      [240, 480],
    ]);
    expect([picture.at(700, 10)[0] > 240, picture.at(10, 1500)[2] > 240]).to.deep.equal([true, true]);
    for (const address of [url, preview]) expect(atob(address.split(',')[1])).not.to.match(/GPS|Exif/);
  });

  it('turns a WebP that only its EXIF tag makes upright', async () => {
    const turnRight = 'MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0';
    // As `drawn(80, 40)`. Not every browser writes a WebP with the extended header that EXIF needs.
    const plain = latin(
      atob('UklGRjoAAABXRUJQVlA4WAoAAAAAAAAATwAAJwAAVlA4TBsAAAAvT8AJAA8Q87//8x8OxILJ/KVj6Ivof1QFJgAA'),
    );
    const webp = new DataView(await new Blob([plain, latin(`EXIF\x1a\0\0\0${turnRight}`)]).arrayBuffer());
    webp.setUint32(4, webp.byteLength - 8, true);
    webp.setUint8(20, webp.getUint8(20) | 0x08);
    const { size, at } = await opened((await read([webp.buffer], 'IMG.webp')).url);
    expect([size, at(20, 5)[0] > 240, at(20, 75)[2] > 240]).to.deep.equal([[40, 80], true, true]);
  });

  for (const type of ['image/png', 'image/webp', 'image/jpeg']) {
    it(`keeps nothing but the pixels of a small ${type}`, async () => {
      const { url, preview } = await read([await drawn(40, 30, type), 'GPS 59.91 N']);
      expect([(await opened(url)).size, preview]).to.deep.equal([[40, 30], undefined]);
      expect(atob(url.split(',')[1])).not.to.include('GPS');
    });
  }

  it('keeps a screenshot pixel for pixel, under a name that fits what it holds', async () => {
    const { url, name } = await read(await drawn(1920, 1080, 'image/png'), 'screen.jpg', 'image/jpeg');
    const { size, at } = await opened(url);
    expect([name, size, at(959, 5), at(960, 5)]).to.deep.equal([
      'screen.png',
      [1920, 1080],
      [255, 0, 0, 255],
      [0, 0, 255, 255],
    ]);
  });

  it('keeps transparency, in the preview too', async () => {
    const { url, preview } = await read(await drawn(2400, 100, 'image/webp', 'transparent'));
    expect([(await opened(url)).at(1990, 5)[3], (await opened(preview)).at(470, 5)[3]]).to.deep.equal([0, 0]);
  });

  it('refuses a picture that it cannot open, since its metadata would go out with it', async () => {
    expect(await refusalOf(latin('\0\0\0\x18ftypheic\0\0\0\0'), 'IMG.HEIC')).to.equal('attachment-image-unreadable');
  });
});
