// A random edge colouring of a regular bipartite multigraph, as in src/engine/plain/making/edge-colouring.ts.
import { drawnTo, numbersAhead, scaled, shuffle } from "./random";

/** Vertices on a side, and colours. A vertex's free colours are the bits of a word. */
export const MAX_VERTICES: u32 = 32;
export const MAX_EDGES: u32 = MAX_VERTICES * MAX_VERTICES;

// A vertex is known by where it starts in both PARTNERS and FREE. Those of the right side come after all of the left.
const VERTEX: u32 = 2 * MAX_VERTICES;
const RIGHT: u32 = MAX_VERTICES * VERTEX;
/** For each colour that a vertex has, the vertex at that edge's other end. */
const PARTNERS: usize = memory.data(2 * RIGHT, 16);
const FREE: usize = memory.data(2 * RIGHT, 16);
/** Each edge's two vertices. */
const ENDS: usize = memory.data(4 * MAX_EDGES, 16);

export function setEdge(edge: u32, left: u32, right: u32): void {
  store<u32>(4 * edge, (left + ((MAX_VERTICES + right) << 16)) * VERTEX, ENDS);
}

/** The right vertex that this colour joins to a left one. */
export function partnerOf(left: u32, colour: u32): u32 {
  return <u32>load<u16>(left * VERTEX + 2 * colour, PARTNERS) / VERTEX - MAX_VERTICES;
}

/** The first of the colours from `from` on, going round. */
function firstFrom(colours: u32, from: u32): u32 {
  return (from + ctz(rotr(colours, from))) & 31;
}

/** Swaps two colours along the path from a right vertex, which it takes two edges at a time. Its far end is updated. */
function swapAlongPath(right: u32, taken: u32, free: u32): void {
  const both: u32 = (1 << taken) | (1 << free);
  let end = right;
  for (let previous: u32 = 0; ; previous = end) {
    const left = <u32>load<u16>(right + 2 * taken, PARTNERS);
    store<u16>(right + 2 * taken, previous, PARTNERS);
    store<u16>(right + 2 * free, left, PARTNERS);
    end = right;
    if (load<u32>(right, FREE) & (1 << taken)) break;
    const next = <u32>load<u16>(left + 2 * free, PARTNERS);
    store<u16>(left + 2 * free, right, PARTNERS);
    store<u16>(left + 2 * taken, next, PARTNERS);
    end = left;
    if (load<u32>(left, FREE) & both) break;
    right = next;
  }
  store<u32>(end, load<u32>(end, FREE) ^ both, FREE);
}

/** `order` lists the edges, and is shuffled. */
export function colourEdges(order: usize, vertices: u32, degree: u32): void {
  const edges = vertices * degree;
  const every = u32.MAX_VALUE >> (32 - degree);
  for (let vertex: u32 = 0; vertex < vertices * VERTEX; vertex += VERTEX) {
    store<u32>(vertex, every, FREE);
    store<u32>(vertex, every, FREE + RIGHT);
  }
  shuffle<u16>(order, edges);
  let number = numbersAhead(2 * edges);
  for (const end = order + 2 * edges; order < end; order += 2, number += 4) {
    const edge = 4 * <u32>load<u16>(order);
    const left = <u32>load<u16>(edge, ENDS);
    const right = <u32>load<u16>(edge, ENDS + 2);
    const leftFree = load<u32>(left, FREE);
    const rightFree = load<u32>(right, FREE);
    const colour = firstFrom(leftFree, scaled(number, degree));
    let spent: u32 = 1 << colour;
    store<u32>(left, leftFree ^ spent, FREE);
    if (!(rightFree & spent)) {
      number += 4;
      const free = firstFrom(rightFree, scaled(number, degree));
      swapAlongPath(right, colour, free);
      spent = 1 << free;
    }
    store<u32>(right, rightFree ^ spent, FREE);
    store<u16>(left + 2 * colour, right, PARTNERS);
    store<u16>(right + 2 * colour, left, PARTNERS);
  }
  drawnTo(number);
}
