import { transform } from 'lightningcss';
import { parseSync, Visitor } from 'vite';
import { editCode } from './edit-code.js';

/** A Vite plugin that shrinks Lit's `html` and `css` templates, which a JavaScript minifier leaves alone. */
export function minifyTemplates() {
  return {
    name: 'minify-templates',
    apply: 'build',
    enforce: 'post',
    transform: {
      filter: { id: /\/src\/.*\.ts$/, code: /\b(html|svg|css)`/ },
      handler(code, id) {
        const edits = [];
        new Visitor({
          TaggedTemplateExpression({ tag, quasi }) {
            if (!['html', 'svg', 'css'].includes(tag.name)) return;
            const minify = tag.name === 'css' && quasi.expressions.length === 0 ? minifyCss : collapseLines;
            for (const { start, end, value } of quasi.quasis) {
              edits.push({ start, end, text: escapeTemplate(minify(value.cooked, id)) });
            }
          },
        }).visit(parseSync(id, code, { lang: 'js' }).program);

        return editCode(code, edits);
      },
    },
  };
}

function minifyCss(text, filename) {
  return transform({ filename, code: Buffer.from(text), minify: true }).code.toString();
}

/** One space is left, since it shows between inline elements. */
function collapseLines(text) {
  return text.replace(/\s*\n\s*/g, ' ');
}

function escapeTemplate(text) {
  return text.replace(/\\|`|\$\{/g, '\\$&');
}
