import js from '@eslint/js';
import lit from 'eslint-plugin-lit';
import litA11y from 'eslint-plugin-lit-a11y';
import wc from 'eslint-plugin-wc';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** A folder of src/ may import only from the rows below its own. */
const LAYERS = [
  ['react'],
  ['elements', 'server'],
  ['setup'],
  ['store', 'adapters', 'storage', 'markdown'],
  ['core', 'http', 'language', 'loading'],
];

const importDirections = LAYERS.flatMap((row, level) =>
  row.map((folder) => {
    const closed = LAYERS.slice(0, level + 1)
      .flat()
      .filter((other) => other !== folder);
    if (folder === 'markdown') closed.push('core');
    const pattern = `^(\\.\\.\\x2f)+(${closed.join('|')})\\x2f`;
    const selector = `:matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration)[source.value=/${pattern}/]`;
    return {
      files: [`src/${folder}/**`],
      rules: {
        'no-restricted-syntax': ['error', { selector, message: `${folder} may not import ${closed.join(', ')}.` }],
      },
    };
  }),
);

export default defineConfig(
  globalIgnores(['**/dist', 'storybook-static']),
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }] },
  },
  { files: ['test/**'], languageOptions: { globals: globals.mocha } },
  {
    files: ['test/**'],
    rules: { '@typescript-eslint/no-unused-expressions': 'off', 'require-yield': 'off' },
  },
  {
    files: ['src/**'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'no-restricted-properties': ['error', { property: 'innerHTML' }, { property: 'insertAdjacentHTML' }],
      'no-restricted-imports': ['error', 'lit/directives/unsafe-html.js', 'lit/directives/style-map.js'],
    },
  },
  { files: ['src/elements/**'], extends: [lit.configs['flat/recommended'], wc.configs['flat/recommended']] },
  { files: ['src/elements/**'], extends: [litA11y.configs.recommended] },
  {
    files: ['src/core/**'],
    rules: {
      'no-restricted-globals': ['error', 'document', 'window', 'fetch', 'crypto', 'setTimeout', 'console'],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now' },
        { object: 'Math', property: 'random' },
      ],
    },
  },
  importDirections,
);
