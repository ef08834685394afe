// A random knight's tour, without backtracking.
//
// Give every square two moves (one at each end of an open tour) and the board is covered by cycles and perhaps a path.
// Knight's moves alternate colours, so that is a matching problem. Two pieces that run side by side can then be spliced
// into one, until one is left.
import type { Random } from "../../../core/random.js";
import { areaOf, type Shape } from "../../../core/shape.js";
import { isKnightMove } from "../../../core/tour.js";

const NONE = -1;
const MOVES = [
  [-2, -1],
  [-2, 1],
  [-1, -2],
  [-1, 2],
  [1, -2],
  [1, 2],
  [2, -1],
  [2, 1],
] as const;

export class Cover {
  /** Squares visited so far, as a measure of effort. */
  work = 0;
  readonly #columns: number;
  readonly #squares: number;
  readonly #random: Random;
  /** Eight slots a square, of which the first `#degrees` are used. */
  readonly #neighbours: Int32Array;
  readonly #degrees: Uint8Array;
  /** Two slots a square. */
  #links: Int32Array;
  /** Links that each square still lacks. */
  readonly #lacking: Int8Array;
  readonly #order: Int32Array;
  readonly #cameFrom: Int32Array;
  readonly #queue: Int32Array;
  /** A union-find forest of the pieces. */
  readonly #parents: Int32Array;

  constructor(shape: Shape, random: Random) {
    const { rows, columns } = shape;
    const squares = areaOf(shape);
    [this.#columns, this.#squares, this.#random] = [columns, squares, random];
    this.#neighbours = new Int32Array(squares * 8);
    this.#degrees = new Uint8Array(squares);
    for (let square = 0; square < squares; square++) {
      for (const [down, across] of MOVES) {
        const [row, column] = [Math.floor(square / columns) + down, (square % columns) + across];
        if (row >= 0 && row < rows && column >= 0 && column < columns)
          this.#neighbours[square * 8 + this.#degrees[square]!++] = row * columns + column;
      }
    }
    this.#links = new Int32Array(squares * 2);
    this.#lacking = new Int8Array(squares);
    this.#order = new Int32Array(squares).map((_, square) => square);
    this.#cameFrom = new Int32Array(squares).fill(NONE);
    this.#queue = new Int32Array(squares);
    this.#parents = new Int32Array(squares);
  }

  #isLinked(a: number, b: number): boolean {
    return this.#links[2 * a] === b || this.#links[2 * a + 1] === b;
  }

  #relink(square: number, from: number, to: number): void {
    this.#links[2 * square + Number(this.#links[2 * square] !== from)] = to;
    this.#lacking[square]! += Number(to === NONE) - Number(from === NONE);
  }

  #link(a: number, b: number): void {
    this.#relink(a, NONE, b);
    this.#relink(b, NONE, a);
  }

  #unlink(a: number, b: number): void {
    this.#relink(a, b, NONE);
    this.#relink(b, a, NONE);
  }

  /** Gives a square one more link, moving others along the shortest chain that makes room. `shunned` is not its partner. */
  #augment(start: number, shunned = NONE): boolean {
    const [cameFrom, queue] = [this.#cameFrom, this.#queue];
    let [length, marked, end] = [1, 0, NONE];
    cameFrom[(queue[0] = start)] = start;
    for (let head = 0; head < length && end === NONE; head++) {
      const square = queue[head]!;
      const degree = this.#degrees[square]!;
      for (let at = 0, turn = this.#random.below(degree); at < degree && end === NONE; at++) {
        const next = this.#neighbours[square * 8 + ((at + turn) % degree)]!;
        if (cameFrom[next] !== NONE || this.#isLinked(square, next) || (square === start && next === shunned)) continue;
        cameFrom[next] = square;
        queue[this.#squares - ++marked] = next;
        if (this.#lacking[next]! > 0) end = next;
        for (let slot = 0; slot < 2 && end === NONE; slot++) {
          const displaced = this.#links[2 * next + slot]!;
          if (displaced !== NONE && cameFrom[displaced] === NONE) cameFrom[(queue[length++] = displaced)] = next;
        }
      }
    }
    for (let next = end; next !== NONE;) {
      const square = cameFrom[next]!;
      const before = square === start ? NONE : cameFrom[square]!;
      if (before !== NONE) this.#unlink(square, before);
      this.#link(square, next);
      next = before;
    }
    // One colour's squares fill the queue from the front, and the other's from the back.
    for (let at = 0; at < length; at++) cameFrom[queue[at]!] = NONE;
    for (; marked > 0; marked--) cameFrom[queue[this.#squares - marked]!] = NONE;
    this.work += length;
    return end !== NONE;
  }

  /** Covers the board afresh, with a path between `ends` if there are any. False when no cover has those ends. */
  begin(ends: readonly number[]): boolean {
    this.#links.fill(NONE);
    this.#lacking.fill(2);
    for (const end of ends) this.#lacking[end]!--;
    this.work += this.#squares;
    return this.#random.shuffle(this.#order).every((square) => {
      while (this.#lacking[square]! > 0) if (!this.#augment(square)) return false;
      return true;
    });
  }

  #pieceOf(square: number): number {
    const parents = this.#parents;
    while (parents[square] !== square) square = parents[square] = parents[parents[square]!]!;
    return square;
  }

  #unite(a: number, b: number): number {
    const [one, other] = [this.#pieceOf(a), this.#pieceOf(b)];
    this.#parents[one] = other;
    return Number(one !== other);
  }

  /** Replaces links a-b and c-d, of different pieces, by a-c and b-d. */
  #spliceAt(a: number, c: number): boolean {
    for (let slots = 0; slots < 4; slots++) {
      const [b, d] = [this.#links[2 * a + (slots & 1)]!, this.#links[2 * c + (slots >> 1)]!];
      if (b === NONE || d === NONE || !isKnightMove(b, d, this.#columns)) continue;
      this.#unlink(a, b);
      this.#unlink(c, d);
      this.#link(a, c);
      this.#link(b, d);
      return true;
    }
    return false;
  }

  /** Splices wherever it can. Returns how many pieces are left. */
  splice(): number {
    let pieces = this.#squares;
    for (let square = 0; square < pieces; square++) this.#parents[square] = square;
    for (let slot = 0; slot < this.#links.length; slot++)
      if (this.#links[slot]! > slot >> 1) pieces -= this.#unite(slot >> 1, this.#links[slot]!);
    for (let index = 0; index < this.#squares && pieces > 1; index++) {
      const square = this.#order[index]!;
      for (let at = 0; at < this.#degrees[square]!; at++) {
        const other = this.#neighbours[square * 8 + at]!;
        if (this.#pieceOf(square) !== this.#pieceOf(other) && this.#spliceAt(square, other))
          pieces -= this.#unite(square, other);
      }
    }
    this.work += this.#squares;
    return pieces;
  }

  /** Reroutes a link where two pieces meet, and keeps the change unless it leaves more of them. Returns their number. */
  shake(pieces: number): number {
    const before = this.#links.slice();
    const square = this.#random.pick(this.#order.filter((each) => this.#bordersAnotherPiece(each)));
    const partner = this.#links[2 * square + this.#random.below(2)] ?? NONE;
    this.work += this.#squares;
    if (partner === NONE) return pieces;
    this.#unlink(square, partner);
    if (!this.#augment(square, partner)) this.#link(square, partner);
    const after = this.splice();
    if (after <= pieces) return after;
    this.#links = before;
    return this.splice();
  }

  #bordersAnotherPiece(square: number): boolean {
    for (let at = 0; at < this.#degrees[square]!; at++) {
      if (this.#pieceOf(this.#neighbours[square * 8 + at]!) !== this.#pieceOf(square)) return true;
    }
    return false;
  }

  /** Walks the one piece from `start`, writing each square's step. */
  writeGrid(start: number, grid: { [square: number]: number }): void {
    const links = this.#links;
    let previous =
      links[2 * start] === NONE || links[2 * start + 1] === NONE ? NONE : links[2 * start + this.#random.below(2)]!;
    for (let step = 0, square = start; step < this.#squares; step++) {
      grid[square] = step;
      [previous, square] = [square, links[2 * square + Number(links[2 * square] === previous)]!];
    }
  }
}
