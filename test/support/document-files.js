import { strToU8, zipSync } from 'fflate';

const latin1 = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

/** A PDF with a page for each text. An empty one gives a page that is only a picture, as in a scan. */
export function pdfOf(pages, { hasPassword = false, field } = {}) {
  const picture = '500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI';
  const print = (text) => `BT /F 9 Tf 12 TL 40 760 Td ${text.replace(/^.*$/gm, '($&) Tj T*')} ET`;
  const widget = field
    ? `/Annots [<< /Subtype /Widget /FT /Tx /Rect [0 0 9 9] /T (${field[0]}) /V (${field[1]}) >>]`
    : '';
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + at * 2} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>',
    ...pages.flatMap((text, at) => {
      const content = text ? print(text) : picture;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + at * 2} 0 R ${widget} >>`,
        `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
      ];
    }),
  ];
  let file = '%PDF-1.4\n';
  const places = objects.map((object, at) => {
    const place = `${file.length}`.padStart(10, '0');
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
    return `${place} 00000 n \n`;
  });
  const hash = `<${'ab'.repeat(32)}>`;
  const lock = hasPassword
    ? `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${hash} /U ${hash} >>`
    : '';
  const size = objects.length + 1;
  const trailer = `trailer\n<< /Size ${size} /Root 1 0 R ${lock} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return latin1(`${file}xref\n0 ${size}\n0000000000 65535 f \n${places.join('')}${trailer}`);
}

export const run = (text) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (text) => `<w:p>${run(text)}</w:p>`;

/** `body` is the XML in the document's body, and `parts` that of other files beside it, by their root's name. */
export function docxOf(body, parts = {}) {
  const namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
  const files = Object.entries({ document: `<w:body>${body}</w:body>`, ...parts }).map(([name, xml]) => [
    `word/${name}.xml`,
    strToU8(`<?xml version="1.0" encoding="UTF-8"?><w:${name} ${namespace}>${xml}</w:${name}>`),
  ]);
  return zipSync(Object.fromEntries(files));
}

/** The start of a file in Office's old container, and the name of a stream in it. */
export const oldOfficeFileOf = (stream) => latin1(`\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1${stream.replace(/./g, '$&\0')}`);
