import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** Imports run one way: app or bench → workers → models, and cli → api → workers → models. */
function forbidImports(folder, regex, message) {
  return {
    files: [`${folder}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
  };
}

export default defineConfig(
  globalIgnores(['dist', 'build', 'test-results', '**/.venv']),
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['{api,app,bench,cli,models,workers}/**/*.{ts,tsx}'],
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
    files: ['models/ops/{cpu,webgpu}/*.ts', 'bench/peers/*.ts'],
    rules: { '@typescript-eslint/no-non-null-assertion': 'off' },
  },
  { files: ['app/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  forbidImports(
    'app',
    '^@tensorflow/|^node:|\\.\\./(api/|cli/|workers/(?!((diagnostics/)?client|protocol|spreadsheet|remote/(endpoint|shown)|safety/[\\w-]+)$)|models/(?!(labels|errors)$))',
    "The page sees only the workers' clients and protocol, the safety gate, a remote request's parts, the labels and the errors.",
  ),
  forbidImports('bench', '\\.\\./(api|app|cli)/', 'The benchmark times the engine alone.'),
  forbidImports('cli', '\\.\\./app/', 'The command line does not use the page.'),
  forbidImports('api', '\\.\\./(app|cli)/', 'The API uses neither front end.'),
  forbidImports(
    'workers',
    '^node:|\\.\\./(api|app|bench|cli)/',
    'The engine runs under both front ends.',
  ),
  forbidImports(
    'models',
    '^(node:|idb|react)|\\.\\./(api|app|bench|cli|workers)/',
    'The models are maths, with no DOM and no storage.',
  ),
);
