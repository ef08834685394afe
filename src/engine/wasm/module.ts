// Getting the module, kept apart from using it. This is the only user of the loader.
import { instantiateSync } from "@assemblyscript/loader";
import { embeddedWasm } from "./embedded.js";
import type { Kernels } from "./exports.js";

let compiled: WebAssembly.Module | undefined;
let hasTried = false;

/** For runtimes that refuse to compile bytes: supplies a module compiled from `gridcheck/gridcheck.wasm`. */
export function useWasmModule(module: WebAssembly.Module): void {
  compiled = module;
  hasTried = true;
}

function embeddedBytes(): Uint8Array<ArrayBuffer> {
  // Node has a far quicker way than its own `atob`.
  const native = globalThis.Buffer as typeof Buffer | undefined;
  if (native) return native.from(embeddedWasm, "base64");
  const text = atob(embeddedWasm);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** Compiled on first use. Undefined where WebAssembly, its SIMD or compiling is unavailable. */
export function wasmModule(): WebAssembly.Module | undefined {
  if (hasTried) return compiled;
  hasTried = true;
  try {
    compiled = new WebAssembly.Module(embeddedBytes());
  } catch {
    // The caller falls back on the plain engine, and the summary says which engine ran.
  }
  return compiled;
}

/** Undefined where there is no module, or no room for its memory: V8 reserves 10 GB of address space for each. */
export function instantiate(module = wasmModule()): Kernels | undefined {
  try {
    // The loader's own `exports` wraps each call to count arguments, which no kernel needs.
    return module && (instantiateSync(module, {}).instance.exports as unknown as Kernels);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    // Failing takes several garbage collections, so it is not tried again.
    compiled = undefined;
    return undefined;
  }
}
