import { transform } from 'lightningcss';
import MagicString from 'magic-string';
import { parseSync, Visitor } from 'vite';

/** A Vite plugin that shrinks Lit's `html` and `css` templates, which a JavaScript minifier leaves alone. */
export function minifyTemplates() {
  return {
    name: 'minify-templates',
    apply: 'build',
    enforce: 'post',
    transform: {
      filter: { id: /\/src\/.*\.ts$/, code: /\b(html|svg|css)`/ },
      handler(code, id) {
        const edited = new MagicString(code);
        new Visitor({
          TaggedTemplateExpression({ tag, quasi }) {
            if (!['html', 'svg', 'css'].includes(tag.name)) return;
            const minify = tag.name === 'css' && quasi.expressions.length === 0 ? minifyCss : collapseLines;
            for (const { start, end, value } of quasi.quasis) {
              if (start < end) edited.update(start, end, escapeTemplate(minify(value.cooked, id)));
            }
          },
        }).visit(parseSync(id, code, { lang: 'js' }).program);

        return { code: edited.toString(), map: edited.generateMap({ hires: 'boundary' }) };
      },
    },
  };
}

function minifyCss(text, filename) {
  return transform({ filename, code: Buffer.from(text), minify: true }).code.toString();
}

/** One space is left, since it shows between inline elements, but none before the end of a tag. */
function collapseLines(text) {
  return text.replace(/\s*\n\s*(>?)/g, (_, endOfTag) => endOfTag || ' ');
}

/** The classic script has to be ASCII, and the minifier escapes nothing in a tagged template. */
function escapeTemplate(text) {
  const escaped = text.replace(/\\|`|\$\{/g, '\\$&');
  return escaped.replace(/\P{ASCII}/gu, (character) => `\\u{${character.codePointAt(0).toString(16)}}`);
}
