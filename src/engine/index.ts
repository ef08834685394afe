// Choosing an engine.
import { GridcheckError } from "../core/errors.js";
import { oneOf } from "../core/validate.js";
import { type Engine, type EngineName, engineNames } from "./engine.js";
import type { PageKernels } from "./pages.js";
import { PlainEngine } from "./plain/engine.js";
import { WasmEngine } from "./wasm/engine.js";
import { instantiate } from "./wasm/module.js";
import { WasmPageKernels } from "./wasm/pages.js";

export interface EngineOptions {
  /** By default "wasm" where that can run, and "ts" elsewhere. One that is named is used or refused. */
  engine?: EngineName;
}

const idle: Record<EngineName, Engine[]> = { wasm: [], ts: [] };

function wasmEngine(): Engine | undefined {
  const kernels = instantiate();
  return kernels && new WasmEngine(kernels);
}

/** An engine that nothing else is using, so calls may overlap and callbacks may call the library. */
export function borrowEngine({ engine }: EngineOptions): Engine {
  const mayBeWasm = engine === undefined || oneOf("engine", engine, engineNames) === "wasm";
  const wasm = mayBeWasm ? (idle.wasm.pop() ?? wasmEngine()) : undefined;
  if (wasm) return wasm;
  if (engine !== "wasm") return idle.ts.pop() ?? new PlainEngine();
  throw new GridcheckError(
    "unsupported",
    "the wasm engine cannot run here, for lack of WebAssembly SIMD or of address space: use the ts engine",
  );
}

let pages: PageKernels | undefined;

/** The thread's own, whichever engine checks the boards. Undefined where wasm cannot run. */
export function wasmPageKernels(): PageKernels | undefined {
  const kernels = pages ? undefined : instantiate();
  return (pages ??= kernels && new WasmPageKernels(kernels));
}

const MAX_IDLE = 2;

export function returnEngine(engine: Engine): void {
  if (idle[engine.name].length < MAX_IDLE) idle[engine.name].push(engine);
}

export function withEngine<Result>(options: EngineOptions, work: (engine: Engine) => Result): Result {
  const engine = borrowEngine(options);
  try {
    return work(engine);
  } finally {
    returnEngine(engine);
  }
}
