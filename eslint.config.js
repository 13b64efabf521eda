import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** What each folder may import besides itself. The page gets no model, so none reaches its bundle. */
const MAY_IMPORT = {
  common: [],
  safety: ['common'],
  companion: ['common', 'safety'],
  hosting: ['common', 'safety', 'companion'],
  models: ['common'],
  workers: ['common', 'safety', 'companion', 'hosting', 'models'],
  api: ['common', 'safety', 'companion', 'hosting', 'models', 'workers'],
  cli: ['common', 'safety', 'companion', 'hosting', 'models', 'workers', 'api'],
  bench: ['common', 'safety', 'companion', 'models', 'workers', 'api'],
  app: [
    'common',
    'safety',
    'companion',
    'workers/wire',
    'workers/client',
    'workers/diagnostics/client',
  ],
};

/** The packages that a folder must do without. */
const WITHOUT = {
  common: '^(node:|idb|react|@tensorflow/)',
  safety: '^(node:|idb|react|@tensorflow/)',
  companion: '^(node:|idb|react|@tensorflow/)',
  hosting: '^(node:|idb|react|@tensorflow/)',
  models: '^(node:|idb|react)',
  workers: '^(node:|react)',
  app: '^(node:|@tensorflow/)',
};

function importRule([folder, allowed]) {
  const others = Object.keys(MAY_IMPORT).filter((name) => name !== folder);
  const exceptions = allowed.map((path) => `(?!${path}(/|$))`).join('');
  const patterns = [
    {
      regex: `^(\\.\\./)+${exceptions}(${others.join('|')})/`,
      message: `${folder}/ may import only from: ${allowed.join(', ') || 'itself'}.`,
    },
    ...(WITHOUT[folder] ? [{ regex: WITHOUT[folder], message: `Not for ${folder}/.` }] : []),
  ];
  return { files: [`${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  globalIgnores(['dist', 'build', 'test-results', '**/.venv']),
  // AssemblyScript's `@inline` on a function is not TypeScript.
  globalIgnores(['models/ops/cpu/assembly/{adapter,linear4-relaxed}.ts']),
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['{api,app,bench,cli,common,companion,hosting,models,safety,workers}/**/*.{ts,tsx}'],
    // AssemblyScript has types of its own, which its compiler checks.
    ignores: ['**/assembly/**'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    // A kernel's inner loop indexes typed arrays whose bounds its own sizes give.
    files: ['models/ops/{cpu,webgpu}/*.ts'],
    rules: { '@typescript-eslint/no-non-null-assertion': 'off' },
  },
  { files: ['app/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  Object.entries(MAY_IMPORT).map(importRule),
);
