// The page kernels where wasm cannot run. Their codecs are the libraries', which are loaded only when needed.
import { readRleBitPackedHybrid } from "hyparquet/src/encoding.js";
import { viewOf } from "../../engine/items.js";
import type { PageKernels } from "../../engine/pages.js";

export const plainKernels: PageKernels = {
  codecs: {},
  readRuns(bytes, width, count) {
    const numbers = width <= 8 ? new Uint8Array(count) : new Uint32Array(count);
    readRleBitPackedHybrid({ view: viewOf(bytes), offset: 0 }, width, numbers, bytes.length);
    let [lowest, highest] = [Infinity, 0];
    for (const number of numbers) [lowest, highest] = [Math.min(lowest, number), Math.max(highest, number)];
    return { numbers, lowest, highest };
  },
  findZeros(bytes) {
    const zeros: number[] = [];
    for (let at = bytes.indexOf(0); at >= 0; at = bytes.indexOf(0, at + 1)) zeros.push(at);
    return Uint32Array.from([...zeros, bytes.length]);
  },
};
