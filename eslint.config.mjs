import stylistic from '@stylistic/eslint-plugin';
import { defineConfig, globalIgnores } from 'eslint/config';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import { importX } from 'eslint-plugin-import-x';
import typescript from 'typescript-eslint';

const PROJECT = './tsconfig.dev.json';

export default defineConfig(
  globalIgnores(['lib', 'dist', 'artifacts', 'coverage']),
  {
    files: ['**/*.{ts,mts,mjs}'],
    extends: [typescript.configs.base],
    plugins: { '@stylistic': stylistic, 'import-x': importX },
    languageOptions: { parserOptions: { project: PROJECT } },
    settings: { 'import-x/resolver-next': [createTypeScriptImportResolver({ project: PROJECT })] },
    rules: {
      '@stylistic/brace-style': ['error', '1tbs', { allowSingleLine: true }],
      '@stylistic/comma-dangle': ['error', 'always-multiline'],
      '@stylistic/comma-spacing': 'error',
      '@stylistic/indent': ['error', 2],
      '@stylistic/key-spacing': 'error',
      '@stylistic/keyword-spacing': 'error',
      '@stylistic/max-len': ['error', { code: 140, ignoreUrls: true }],
      '@stylistic/member-delimiter-style': 'error',
      '@stylistic/no-multi-spaces': 'error',
      '@stylistic/no-multiple-empty-lines': 'error',
      '@stylistic/no-trailing-spaces': 'error',
      '@stylistic/quote-props': ['error', 'consistent-as-needed'],
      '@stylistic/quotes': ['error', 'single', { avoidEscape: true }],
      '@stylistic/semi': 'error',
      '@stylistic/space-before-blocks': 'error',
      '@typescript-eslint/member-ordering': ['error', { default: ['static-field', 'static-method', 'field', 'constructor', 'method'] }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-require-imports': 'error',
      '@typescript-eslint/no-shadow': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/return-await': 'error',
      'curly': ['error', 'multi-line', 'consistent'],
      'dot-notation': 'error',
      'import-x/no-duplicates': 'error',
      'import-x/no-extraneous-dependencies': ['error', { devDependencies: ['!src/**'] }],
      'import-x/no-unresolved': 'error',
      'import-x/order': ['error', { alphabetize: { order: 'asc', caseInsensitive: true } }],
      'no-bitwise': 'error',
    },
  },
  { files: ['src/**'], rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] } },
  // A live test's title, and many of its statements, hold a sentence or a line of SQL.
  { files: ['test/live/*.ts'], rules: { '@stylistic/max-len': ['error', { code: 160 }] } },
);
