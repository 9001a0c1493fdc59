import { readFileSync } from 'node:fs';
import { replaceEach } from './edit-code.js';

/** For each file, the `[pattern, replacement]` pairs that take out what can never run here. */
const CUTS = {
  '@lit/reactive-element/reactive-element.js': [
    [/\w+\.reactiveElementPolyfillSupport/g, 'void 0'],
    // An empty string does as well for a boolean attribute, since none of ours is a script.
    [/\w+\.trustedTypes/g, 'void 0'],
    // Decorators.
    [/Symbol\.metadata\?\?=Symbol\("metadata"\),\w+\.litPropertyMetadata\?\?=new WeakMap;/g, ''],
    [/this\[Symbol\.metadata\]/g, 'null'],
    [/static addInitializer\(\w+\)\{.*?\}/g, ''],
    [/void 0!==\w+\.l&&\(this\.l=\[\.\.\.\w+\.l\]\),|,this\.constructor\.l\?\.forEach\(\w+=>\w+\(this\)\)/g, ''],
    // Our properties are strings and booleans, with no converter or default of their own.
    [/;break;case Object:case Array:\w+=null==.*?stringify\(\w+\)|;break;case Number:.*?catch\(\w+\)\{\w+=null\}/g, ''],
    [/"function"==typeof \w+\.converter|void 0!==\w+\.converter\?\.\w+Attribute|\w+\.useDefault(?=&&)/g, 'false'],
    [/\{useDefault:(\w+),(.*?)\},(\w+)\)\{/g, '{$2},$3){const $1=false;'],
    [/\?\?this\._\$Ej\?\.get\(\w+\)/g, ''],
    // Properties have plain names, and one with accessors of its own asks for updates itself.
    [
      /,this\.prototype\.hasOwnProperty\(\w+\)&&\(\(\w+=Object\.create\(\w+\)\)\.wrapped=!0\)|\w+\.state&&\(\w+\.attribute=!1\),/g,
      '',
    ],
    [
      /const \w+=this\.constructor\.elementProperties;if\(\w+\.size>0\)for\(const\[\w+,\w+\]of \w+\)\{const\{wrapped.*?\)\}/g,
      '',
    ],
    [/\[\.\.\.\w+\((\w+)\),\.\.\.\w+\(\1\)\]/g, 'Object.keys($1)'],
    [/getOwnProperty(Names|Symbols):\w+,/g, ''],
    [/\w+\(("elementProperties"|"finalized"|"properties")\)/g, '$1'],
    // Only Lit's development build reads the list of versions.
    [/,\(\w+\.reactiveElementVersions\?\?=\[\]\)\.push\(".*?"\)/g, ''],
  ],
  'lit-element/lit-element.js': [
    [/\w+\.litElement(Polyfill|Hydrate)Support/g, '(void 0)'],
    [/\(\w+\.litElementVersions\?\?=\[\]\)\.push\(".*?"\)/g, '0'],
  ],
  'lit-html/lit-html.js': [
    [/\w+\.litHtmlPolyfillSupport/g, 'void 0'],
    [/,\(\w+\.litHtmlVersions\?\?=\[\]\)\.push\(".*?"\)/g, ''],
    // We use no `svg`, `mathml` or precompiled template, and bind nothing inside a comment or a textarea's text.
    [/\b[23]===\w+(?=\?"<|\|\|3===|\)\{const \w+=this\.el)/g, 'false'],
    [/"number"==typeof \w+(?=\?this\._\$AC)/g, 'true'],
    [/if\(\w+\.test\(\w+\.tagName\)\)/g, 'if(false)'],
    [/else\{let \w+=-1;for\(;-1!==.*?\.length-1\}/g, ''],
    // Our templates have no comments, raw text or single-quoted attributes.
    [/"!--"===(\w+)\[1\]\?\w+=\w+:void 0!==\1\[1\]\?\w+=\w+:/g, ''],
    [/\w+\.test\(\w+\[2\]\)&&\(\w+=RegExp\("<\/"\+\w+\[2\],"g"\)\),/g, ''],
    [/(\w+)===\w+\|\|\1===\w+\?\1=\w+:(?=\(\1=\w+,\w+=void 0\))/g, ''],
    [/'"'===\w+\[3\]\?([\w$]+):\w+/g, '$1'],
    [/"function"==typeof this\._\$AH(?=\?)/g, 'true'],
    [/get (start|end)Node\(\)\{.*?\}|get tagName\(\)\{.*?\}|\w+\?\.creationScope\?\?/g, ''],
    [/\b\w+\((\w+)\)(?=\.nextSibling;|\.remove\(\))/g, '$1'],
    // No listener in a template has options.
    [/\|\|\w+\.(capture|once|passive)!==\w+\.\1/g, ''],
    // Of the internals that it offers to server rendering, directives use one.
    [/\{M:\w+,P:[^}]*,(I:\w+),[^}]*\}/g, '{$1}'],
  ],
  'eventsource-parser/dist/index.js': [
    // Shortcuts for what its general path reads in the same way.
    [/if \(chunk\.indexOf\("\\r"\) === -1\) \{.*?\n {4}\}/gs, ''],
    [/if \((isDataPrefix|isEventPrefix|firstCharCode ===).*?\n {4}\}/gs, ''],
    // Without the first shortcut, this search would go to the end of a chunk for each of its lines.
    [
      'const crIndex = chunk.indexOf("\\r", searchIndex)',
      'const crIndex = hasCr ? chunk.indexOf("\\r", searchIndex) : -1',
    ],
    ['let searchIndex = 0;', 'let searchIndex = 0, hasCr = chunk.includes("\\r");'],
    // src/http/sse.ts always sets a limit, stops at it, and takes no interest in other errors, ids or retries.
    [/if \((typeof config == "function"|terminated)\)\s+throw .*?\n\s+\);/gs, ''],
    [/case "id":.*?\n {4}\}/gs, '}'],
    [/maxBufferSize ([!=])== void 0/g, (_, sign) => `${sign === '!'}`],
    [/\(terminated = !0, .*?onError\(.*?\), !0\)/gs, 'onError({ type: "max-buffer-size-exceeded" })'],
    ['{ feed, reset }', '{ feed }'],
    // It is given decoded text, where a byte order mark is already gone.
    [/isFirstChunk && \(.*?\)\)\), /g, ''],
  ],
};

/** A Vite plugin that takes out of the bundled libraries what tree shaking cannot tell is unused. */
export function trimLibraries() {
  return {
    name: 'trim-libraries',
    load: (id) =>
      id.endsWith('/@lit/reactive-element/css-tag.js') ? readFileSync('scripts/css-tag.js', 'utf8') : null,
    transform(code, id) {
      const cuts = CUTS[id.split('/node_modules/').at(-1)];
      return cuts ? { code: replaceEach(code, cuts), map: null } : null;
    },
  };
}
