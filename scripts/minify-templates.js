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
  const minified = transform({ filename, code: Buffer.from(text), minify: true }).code.toString();
  // It leaves the spaces in a value that holds `var()`, and the `&` that a nested selector implies.
  return minified.replace(/(".*?")|(,) | (\*) (?=[.\d])|(?<=[{};])& /g, '$1$2$3');
}

/** One space is left, since it shows between inline elements, but none before the end of a tag. */
function collapseLines(text) {
  return text.replace(/\s*\n\s*(>?)/g, (_, endOfTag) => endOfTag || ' ');
}

function escapeTemplate(text) {
  return text.replace(/\\|`|\$\{/g, '\\$&');
}
