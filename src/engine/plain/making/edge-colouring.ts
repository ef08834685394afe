import type { Random } from "../../../core/random.js";

/**
 * Colours the edges of a regular bipartite multigraph at random, so that each vertex has each colour once. By König's
 * theorem that is always possible: when the two ends of an edge have no free colour in common, swapping two colours
 * along a path frees one.
 *
 * Edge e joins `left[e]` to `right[e]`, and vertices are numbered across both sides.
 */
export class EdgeColouring {
  readonly left: Int32Array;
  readonly right: Int32Array;
  readonly colours: Int32Array;
  readonly #degree: number;
  /** For each vertex and colour, its edge or -1. */
  readonly #edgeAt: Int32Array;
  readonly #order: Int32Array;

  constructor(verticesASide: number, degree: number) {
    const edges = verticesASide * degree;
    this.#degree = degree;
    this.left = new Int32Array(edges);
    this.right = new Int32Array(edges);
    this.colours = new Int32Array(edges);
    this.#edgeAt = new Int32Array(2 * edges);
    this.#order = this.colours.map((_, edge) => edge);
  }

  #freeColour(vertex: number, from: number): number {
    while (this.#edgeAt[vertex * this.#degree + from] !== -1) from = from + 1 === this.#degree ? 0 : from + 1;
    return from;
  }

  #swapAlongPath(vertex: number, taken: number, free: number): void {
    const edgeAt = this.#edgeAt;
    for (let edge; ; [taken, free] = [free, taken]) {
      const at = vertex * this.#degree;
      edge = edgeAt[at + taken]!;
      edgeAt[at + taken] = edgeAt[at + free]!;
      edgeAt[at + free] = edge;
      if (edge === -1) return;
      this.colours[edge] = free;
      vertex = this.left[edge]! + this.right[edge]! - vertex;
    }
  }

  colour(random: Random): void {
    const degree = this.#degree;
    this.#edgeAt.fill(-1);
    for (const edge of random.shuffle(this.#order)) {
      const [left, right] = [this.left[edge]!, this.right[edge]!];
      const colour = this.#freeColour(left, random.below(degree));
      if (this.#edgeAt[right * degree + colour] !== -1)
        this.#swapAlongPath(right, colour, this.#freeColour(right, random.below(degree)));
      this.colours[edge] = colour;
      this.#edgeAt[left * degree + colour] = this.#edgeAt[right * degree + colour] = edge;
    }
  }
}
