import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Many tests wait for other processes, so there are more workers than cores.
    maxWorkers: 4,
    // The files of one worker share their modules. Loading them again for each file took a quarter of the time.
    isolate: false,
    setupFiles: ['test/support/setup.ts'],
    // Many tests start processes. These bounds only end a hang: no test asserts a speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
