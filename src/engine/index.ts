// Choosing an engine.
import { oneOf } from "../boards/validate.js";
import { type Engine, type EngineName, engineNames } from "./engine.js";
import { PlainEngine } from "./plain/engine.js";
import { WasmEngine } from "./wasm/engine.js";
import { wasmModule } from "./wasm/module.js";

export interface EngineOptions {
  /** "wasm" by default. Where WebAssembly or its SIMD is unavailable, "ts" takes over. */
  engine?: EngineName;
}

const idle: Record<EngineName, Engine[]> = { wasm: [], ts: [] };

/** An engine that nothing else is using, so calls may overlap and callbacks may call the library. */
export function borrowEngine({ engine = "wasm" }: EngineOptions): Engine {
  const module = oneOf("engine", engine, engineNames) === "wasm" ? wasmModule() : undefined;
  if (module) return idle.wasm.pop() ?? new WasmEngine(module);
  return idle.ts.pop() ?? new PlainEngine();
}

const MOST_IDLE = 2;

export function returnEngine(engine: Engine): void {
  if (idle[engine.name].length < MOST_IDLE) idle[engine.name].push(engine);
}

export function withEngine<Result>(options: EngineOptions, work: (engine: Engine) => Result): Result {
  const engine = borrowEngine(options);
  try {
    return work(engine);
  } finally {
    returnEngine(engine);
  }
}
