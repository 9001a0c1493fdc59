import { parseSync, Visitor } from 'vite';
import { editCode } from './edit-code.js';

const parse = (code) => parseSync('chunk.js', code).program;

/**
 * Moves the text of every top-level `css` template to the end of the file. Gzip gives each stretch of a file a code of
 * its own, so CSS that stands together costs less than CSS between scripts.
 */
export function styleSheetsLast(code) {
  const sheets = parse(code)
    .body.flatMap(({ declarations }) => declarations ?? [])
    .filter(({ init }) => init?.type === 'TaggedTemplateExpression' && init.quasi.expressions.length === 0)
    .map(({ init }) => init.quasi)
    .filter(({ quasis }) => /^[^<].*\}$/s.test(quasis[0].value.raw));
  const edits = sheets.map(({ start, end }, index) => ({ start, end, text: `([styleSheetText(${index})])` }));
  const texts = sheets.map(({ start, end }) => code.slice(start, end));
  return `${editCode(code, edits)}\nfunction styleSheetText(index) { return [${texts}][index]; }`;
}

/** The names that a piece of code mentions, with `this` among them. */
function namesIn(node) {
  const names = new Set();
  new Visitor({
    Identifier: ({ name }) => names.add(name),
    ThisExpression: () => names.add('this'),
    NewExpression: ({ callee }) => names.add(`new ${callee.name}`),
  }).visit({ type: 'Program', body: node.type === 'Program' ? node.body : [node] });
  return names;
}

/** Whether defining this runs none of the code in it. */
function isInert(value) {
  if (value?.type !== 'ClassExpression') return /Function/.test(value?.type);
  return !value.body.body.some((member) => member.type === 'StaticBlock' || (member.static && !isInert(member.value)));
}

/** The top-level functions that cannot run before their place, have no `this` or `arguments`, and are not constructed. */
function plainFunctions(program) {
  const definitions = program.body.flatMap((statement) => statement.declarations ?? statement);
  const mentions = new Map(definitions.map((node) => [node.id?.name, namesIn(node)]));
  const everywhere = namesIn(program);
  const mayHaveRun = new Set();
  function reach(name) {
    if (mayHaveRun.has(name)) return;
    mayHaveRun.add(name);
    mentions.get(name)?.forEach(reach);
  }

  return definitions.filter((node) => {
    if (!isInert(node.init ?? node)) namesIn(node).forEach(reach);
    if (node.type !== 'FunctionDeclaration' || node.generator) return false;
    const { name } = node.id;
    const hasOwnScope = mentions.get(name).has('this') || mentions.get(name).has('arguments');
    return !mayHaveRun.has(name) && !hasOwnScope && !everywhere.has(`new ${name}`);
  });
}

/** Writes the plain functions of minified code as arrows, and joins neighbouring `var` statements. */
export function withArrows(code) {
  const program = parse(code);
  const plain = new Set(plainFunctions(program));
  const sourceOf = ({ start, end }) => code.slice(start, end);
  const isVariable = (statement) => plain.has(statement) || statement?.kind === 'var';

  function asArrow({ id, params, body, async }) {
    const [first] = body.body;
    const value = first?.type === 'ReturnStatement' && first.argument;
    const needsParentheses = value && (value.type === 'SequenceExpression' || code[value.start] === '{');
    const result = needsParentheses ? `(${sourceOf(value)})` : sourceOf(value || body);
    const head = params.length === 1 && params[0].type === 'Identifier' ? params[0].name : `(${params.map(sourceOf)})`;
    return `${id.name}=${async ? 'async ' : ''}${head}=>${result}`;
  }

  const edits = program.body.flatMap((statement, index, all) => {
    if (!isVariable(statement)) return [];
    const list = plain.has(statement) ? asArrow(statement) : statement.declarations.map(sourceOf);
    const text = `${isVariable(all[index - 1]) ? '' : 'var '}${list}${isVariable(all[index + 1]) ? ',' : ';'}`;
    return { start: statement.start, end: statement.end, text };
  });
  return editCode(code, edits);
}

/** A Vite plugin that rewrites the files of a first reply into forms that mean the same and compress better. */
export function arrangeForGzip(chunkNames) {
  const isWanted = ({ name }) => chunkNames.includes(name);
  return {
    name: 'arrange-for-gzip',
    applyToEnvironment: ({ name }) => name === 'client',
    renderChunk: (code, chunk) => (isWanted(chunk) ? { code: styleSheetsLast(code), map: null } : null),
    // After the minifier, which puts a function with one caller in its place but does not do so for an arrow.
    generateBundle(_, bundle) {
      for (const chunk of Object.values(bundle).filter(isWanted)) chunk.code = withArrows(chunk.code);
    },
  };
}
