// A random edge colouring of a regular bipartite multigraph, as in src/engine/plain/making/edge-colouring.ts.
import { below, shuffle } from "./random";

/** Vertices on a side, and colours. A vertex's free colours are the bits of a word. */
export const MOST_VERTICES: u32 = 32;
export const MOST_EDGES: u32 = MOST_VERTICES * MOST_VERTICES;

/** Each edge's two vertices. Those of the right side come after all of the left. */
const ENDS: usize = memory.data(2 * MOST_EDGES);
/** For each vertex and each colour that it has, the vertex at that edge's other end. */
const PARTNERS: usize = memory.data(2 * MOST_EDGES);
const FREE: usize = memory.data(4 * 2 * MOST_VERTICES, 16);

export function setEdge(edge: u32, left: u32, right: u32): void {
  store<u16>(ENDS + 2 * edge, left | ((MOST_VERTICES + right) << 8));
}

function slotOf(vertex: u32, colour: u32): usize {
  return PARTNERS + vertex * MOST_VERTICES + colour;
}

/** The right vertex that this colour joins to a left one. */
export function partnerOf(left: u32, colour: u32): u32 {
  return <u32>load<u8>(slotOf(left, colour)) - MOST_VERTICES;
}

function freeAt(vertex: u32): u32 {
  return load<u32>(FREE + 4 * vertex);
}

function toggle(vertex: u32, colours: u32): void {
  store<u32>(FREE + 4 * vertex, freeAt(vertex) ^ colours);
}

/** The first from a random one on, going round. */
function pickFree(vertex: u32, degree: u32): u32 {
  const from = below(degree);
  return (from + ctz(rotr(freeAt(vertex), from))) & 31;
}

/** Only the two ends of the path have other colours free afterwards. */
function swapAlongPath(start: u32, taken: u32, free: u32): void {
  const both: u32 = (1 << taken) | (1 << free);
  let vertex = start;
  for (let previous: u32 = 0; ;) {
    const next = <u32>load<u8>(slotOf(vertex, taken));
    store<u8>(slotOf(vertex, taken), previous);
    store<u8>(slotOf(vertex, free), next);
    if (freeAt(vertex) & (1 << taken)) break;
    previous = vertex;
    vertex = next;
    const held = taken;
    taken = free;
    free = held;
  }
  toggle(start, both);
  toggle(vertex, both);
}

/** `order` lists the edges, and is shuffled. */
export function colourEdges(order: usize, vertices: u32, degree: u32): void {
  const every = i32x4.splat(u32.MAX_VALUE >> (32 - degree));
  for (let at = FREE; at < FREE + 4 * vertices; at += 16) {
    v128.store(at, every);
    v128.store(at, every, 4 * MOST_VERTICES);
  }
  shuffle<u16>(order, vertices * degree);
  for (const end = order + 2 * vertices * degree; order < end; order += 2) {
    const ends = ENDS + 2 * <u32>load<u16>(order);
    const left = <u32>load<u8>(ends);
    const right = <u32>load<u8>(ends, 1);
    const colour = pickFree(left, degree);
    if (!(freeAt(right) & (1 << colour))) swapAlongPath(right, colour, pickFree(right, degree));
    store<u8>(slotOf(left, colour), right);
    store<u8>(slotOf(right, colour), left);
    toggle(left, 1 << colour);
    toggle(right, 1 << colour);
  }
}
