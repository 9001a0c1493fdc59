import js from '@eslint/js';
import lit from 'eslint-plugin-lit';
import litA11y from 'eslint-plugin-lit-a11y';
import wc from 'eslint-plugin-wc';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { imports } from './scripts/lint/imports.js';

const LATE_IMPORT = {
  selector: 'ImportExpression:not(NewExpression[callee.name="OnDemand"] ImportExpression)',
  message: 'Load code late through OnDemand, which tries again.',
};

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
    files: ['src/**/*.ts'],
    plugins: { imports },
    rules: {
      'imports/direction': 'error',
      'imports/no-cycle': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'no-restricted-properties': ['error', { property: 'innerHTML' }, { property: 'insertAdjacentHTML' }],
      'no-restricted-imports': ['error', 'lit/directives/unsafe-html.js', 'lit/directives/style-map.js'],
    },
  },
  { files: ['src/**'], ignores: ['src/server/**'], rules: { 'no-restricted-syntax': ['error', LATE_IMPORT] } },
  { files: ['src/{elements,features}/**'], extends: [lit.configs['flat/recommended'], wc.configs['flat/recommended']] },
  { files: ['src/{elements,features}/**'], extends: [litA11y.configs.recommended] },
  {
    files: ['src/core/**'],
    rules: {
      'no-restricted-syntax': ['error', { selector: 'ImportExpression', message: 'All of core loads at once.' }],
      'no-restricted-globals': ['error', 'document', 'window', 'fetch', 'crypto', 'setTimeout', 'console'],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now' },
        { object: 'Math', property: 'random' },
      ],
    },
  },
);
