// What "gridcheck" is under Node: the same API, with Node's containers. Its gzip cannot be fooled by padding between
// members, as Node's DecompressionStream can.
import { type Bytes, checkStreamOn, sniffOn, type SniffOptions, sourceOf, type StreamOptions } from "../api/stream.js";
import type { Plan } from "../detect/plan.js";
import type { Summary } from "../run/summary.js";
import { nodePlatform } from "./platform.js";

// oxlint-disable-next-line no-restricted-imports -- this is the public entry itself, for one runtime
export * from "../index.js";

export function checkStream(bytes: Bytes, options: StreamOptions): Promise<Summary> {
  return checkStreamOn(nodePlatform, bytes, options);
}

export async function sniffStream(bytes: Bytes, options: SniffOptions): Promise<Plan> {
  return sniffOn(nodePlatform, sourceOf(bytes), options);
}
