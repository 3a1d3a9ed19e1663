import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['pkg/', 'target/', '.tools/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-new-func': 'error',
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
      ],
      'prefer-const': 'error',
    },
  },
  {
    files: ['www/**'],
    languageOptions: { globals: { ...globals.browser, process: 'readonly', INSTALLED: 'readonly' } },
  },
  { files: ['scripts/**', 'www/command.js', 'www/command/**'], languageOptions: { globals: globals.node } },
  { files: ['tests/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
