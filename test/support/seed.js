import fc from "fast-check";

// SEED and RUNS explore further than the quick, repeatable default.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 100) });
