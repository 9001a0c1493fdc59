import { parseAst } from 'vite';

/**
 * Lets the bundler drop what marked's Lexer does not need. marked sets up its HTML renderer when it is imported,
 * and picks its dialect at run time, so nothing in it looks unused. Its readers of raw HTML go too, since
 * src/markdown overrides them.
 */
export function trimMarked() {
  return {
    name: 'trim-marked',
    transform(code, id) {
      if (!id.endsWith('/marked/lib/marked.esm.js')) return null;
      const oneDialect = code
        .replaceAll(/this\.options\.pedantic\b|this\.options\.breaks\b/g, 'false')
        .replaceAll(/,(?:pedantic|breaks|html):\w+(?=[,}])/g, '');
      const source = ({ start, end }) => oneDialect.slice(start, end);
      const isUsed = ({ key }) => !['html', 'tag'].includes(key?.name);
      const trimmed = (node) =>
        node.type === 'ClassExpression'
          ? `${oneDialect.slice(node.start, node.body.start)}{${node.body.body.filter(isUsed).map(source).join('')}}`
          : source(node);
      const asPure = ({ id: name, init }) => `var ${name.name} = /* @__PURE__ */ (() => (${trimmed(init)}))();`;
      const statements = parseAst(oneDialect).body.flatMap((statement) => {
        if (statement.type === 'ExpressionStatement') return [];
        return statement.type === 'VariableDeclaration' ? statement.declarations.map(asPure) : source(statement);
      });
      return { code: statements.join('\n'), map: null };
    },
  };
}
