import { defineConfig } from "vitest/config";

const project = (name, include, exclude = []) => ({
  test: {
    name,
    include,
    exclude,
    testTimeout: 180_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 30_000 } },
    setupFiles: ["test/support/seed.js"],
  },
});

export default defineConfig({
  test: {
    // By default a core is left idle, which on two cores doubles the time.
    maxWorkers: "100%",
    projects: [
      project("suite", ["test/*.test.js"], ["test/package.test.js"]),
      project("browser", ["test/browser/*.test.js"]),
      project("package", ["test/package.test.js"]),
    ],
  },
});
