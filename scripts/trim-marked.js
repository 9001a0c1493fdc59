import { Lexer } from 'marked';
import { parseAst } from 'vite';
import { replaceEach } from './edit-code.js';

/** Members that src/markdown overrides or never calls. */
const UNUSED_MEMBERS = ['html', 'tag', 'lex', 'lexInline', 'rules', 'inlineQueue', 'linkInText', 'infiniteLoopError'];

/** What src/markdown never asks of the lexer. Names that marked's own minifier chose are matched by `\w+`. */
const CUTS = [
  // Other dialects, extensions and hooks.
  [/this\.options\.(pedantic|breaks|silent)\b/g, 'false'],
  [/this\.options\.gfm\b/g, 'true'],
  [/this\.options\.(extensions|hooks)\?/g, '(void 0)?'],
  // The default options and tokenizer, and the choice of rules. Only the pattern of a quote is read from outside.
  [/this\.options=(\w+)\|\|\w+,this\.options\.tokenizer=.*?this\.options\.tokenizer,/g, 'this.tokenizer=$1.tokenizer,'],
  [/options;rules;lexer;constructor\(\w+\)\{.*?\}/g, 'lexer;'],
  ['this.tokenizer.options=this.options,', ''],
  [
    /let \w+=\{other:.*?this\.tokenizer\.rules=\w+/g,
    'this.tokenizer.rules={block:{blockquote:rules.block.blockquote}}',
  ],
  // The queue of inline text, which is read when it is drawn.
  [/,tokens:this\.lexer\.inline\([\w[\]]+\)/g, ''],
  [/,this\.inlineQueue(=\[\]|\.pop\(\)|\.at\(-1\)\.src=\w+\.text)/g, ''],
  [/this\.inlineQueue\.push\(.*?\),/g, ''],
  [/for\(let \w+=this\.lexer\.inlineQueue.*?break\}/g, ''],
  // Fields of tokens that are never read, and a task's box as a token.
  [/text:\w+\?(\w+\[0\]):\w+\(\1\),escaped:\w+/g, 'text:$1'],
  [/(autolink:!0),tokens:\[.*?\]/g, '$1'],
  [/,header:![01],align:\w+\.align\[\w+\]/g, ''],
  [/,\w+=\w+\.substring\(0,\w+\.length-\w+\.text\.length\)\+\w+\.text/g, ''],
  [
    /&&"tokens"in \w+\.tokens\[0\]&&\w+\.tokens\[0\]\.tokens\?(.*?),\w+\.tokens\[0\]\.tokens\.unshift.*?\]\}\)/g,
    '&&$1)',
  ],
  [
    /(,\w+=\w+\.state\.inRawBlock|\w+\.state\.inRawBlock=\w+;|inRawBlock:!1,|let \w+=this\.lexer\.state\.inRawBlock;)/g,
    '',
  ],
  [/(type:"blockquote",raw:\w+,tokens:\w+),text:\w+/g, '$1'],
  [/,\w+=\w+\?`\$\{\w+\}\n\$\{\w+\}`:\w+(?=;let \w+=this\.lexer\.state\.top)/g, ''],
  [/,\w+=\w+\.substring\(0,\w+\.length-(\w+)\.raw\.length\)\+\w+\.raw(?=,\w+=\w+\.substring\(\w+\.at)/g, ''],
  // The wording of its guard against endless loops.
  [/this\.infiniteLoopError\(.*?\);break/g, 'throw new RangeError()'],
  // A mask for the labels that are own keys of `links`. Ours are looked up one by one, so it has none.
  [/if\(this\.tokens\.links&&.*?\};\w+=\w+\.replace\(\w+,\w+\)\}/g, ''],
];

const RULE = /\b(?:this\.tokenizer\.|this\.)?(?:rules|\w)\.(block|inline|other)\.(\w+)/g;

/**
 * Leaves of marked only what src/markdown uses: the Lexer, for GitHub's dialect. As published, marked sets up its HTML
 * renderer and puts its patterns together when it is imported, so nothing in it looks unused.
 */
export function trimMarked() {
  return {
    name: 'trim-marked',
    transform(code, id) {
      if (!id.endsWith('/marked/lib/marked.esm.js')) return null;
      return { code: shakeable(withRulesInPlace(replaceEach(code, CUTS))), map: null };
    },
  };
}

/** Puts each rule from marked's tables where it is used, in its finished form. */
function withRulesInPlace(code) {
  const { id, init } = parseAst(code)
    .body.flatMap(({ declarations }) => declarations ?? [])
    .find(({ init }) => init?.properties?.[0]?.key?.name === 'codeRemoveIndent');
  const other = Object.fromEntries(init.properties.map(({ key, value }) => [key.name, sourceOf(value, code)]));
  const tables = { other, block: Lexer.rules.block.gfm, inline: Lexer.rules.inline.gfm };

  // These remember the patterns that they have made, so each must exist once.
  const makers = init.properties.filter(({ value }) => !value.regex).map(({ key }) => key.name);
  const declarations = makers.map((name) => `var ${name}=${other[name]};`).join('');
  return code
    .replaceAll(new RegExp(`\\b${id.name}\\.(${Object.keys(other).join('|')})\\b`, 'g'), 'rules.other.$1')
    .replaceAll(RULE, (found, table, name) => (makers.includes(name) ? name : (tables[table][name] ?? found)))
    .replace(/\bvar \w+=class\{lexer;/, (tokenizer) => declarations + tokenizer);
}

/** Drops what runs on import and the unused members, and marks every variable as free of side effects. */
function shakeable(code) {
  const isUsed = ({ key }) => !UNUSED_MEMBERS.includes(key?.name);
  const trimmed = (node) => {
    if (node.type !== 'ClassExpression') return sourceOf(node, code);
    const members = node.body.body.filter(isUsed).map((member) => sourceOf(member, code));
    return `${code.slice(node.start, node.body.start)}{${members.join('')}}`;
  };
  const asPure = ({ id, init }) => `var ${id.name} = /* @__PURE__ */ (() => (${trimmed(init)}))();`;
  return parseAst(code)
    .body.filter(({ type }) => type !== 'ExpressionStatement')
    .flatMap((statement) => statement.declarations?.map(asPure) ?? sourceOf(statement, code))
    .join('\n');
}

const sourceOf = ({ start, end }, code) => code.slice(start, end);
