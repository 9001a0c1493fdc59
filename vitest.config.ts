import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'node',
          include: ['test/node/**/*.test.{js,ts}'],
          testTimeout: 30_000,
        },
      },
      {
        test: {
          name: 'pages',
          include: ['test/pages/**/*.test.{js,ts}'],
          testTimeout: 60_000,
          hookTimeout: 60_000,
          fileParallelism: false,
        },
      },
      { test: { name: 'stories', include: ['test/stories/**/*.test.js'], testTimeout: 60_000, hookTimeout: 60_000 } },
      {
        test: {
          name: 'live',
          include: ['test/live/**/*.test.{js,ts}'],
          testTimeout: 60_000,
          hookTimeout: 120_000,
          fileParallelism: false,
        },
      },
    ],
  },
});
