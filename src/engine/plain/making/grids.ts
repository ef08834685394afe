import type { Random } from "../../../core/random.js";
import type { Shape } from "../../../core/shape.js";
import { EdgeColouring } from "./edge-colouring.js";

/**
 * Builds a grid of any size with no search and no dead end, and can reach every grid. First each band deals every box's
 * digits among its rows, so that each row has each digit once. Then each stack deals every segment's digits among its
 * columns. Both deals are edge colourings.
 */
export function boxedGrids({ rows: height, columns: width }: Shape, random: Random): (grid: Uint8Array) => void {
  const side = height * width;
  const band = new EdgeColouring(side, height);
  const stack = new EdgeColouring(side, width);
  const digits = Int32Array.from(random.order(side));
  /** For each stack, band and digit, the digit's row. */
  const rowOf = new Int32Array(side * side);
  return (grid) => {
    for (let top = 0; top < side; top += height) {
      // A box is cut into `width` parts of `height` digits, and each part gives one digit to each row.
      for (let box = 0; box < height; box++) {
        random.shuffle(digits);
        for (let at = 0; at < side; at++) {
          band.left[box * side + at] = box * width + Math.floor(at / height);
          band.right[box * side + at] = side + digits[at]!;
        }
      }
      band.colour(random);
      for (let edge = 0; edge < height * side; edge++) {
        rowOf[(Math.floor(edge / side) * width + top / height) * side + band.right[edge]! - side] =
          top + band.colours[edge]!;
      }
    }
    for (let left = 0; left < side; left += width) {
      for (let edge = 0; edge < width * side; edge++) {
        stack.left[edge] = rowOf[left * side + edge]!;
        stack.right[edge] = side + (edge % side);
      }
      stack.colour(random);
      for (let edge = 0; edge < width * side; edge++)
        grid[stack.left[edge]! * side + left + stack.colours[edge]!] = 1 + (edge % side);
    }
  };
}
