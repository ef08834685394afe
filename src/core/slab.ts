// Short-lived boards, cut from a common buffer. A typed array with a buffer of its own costs more than explaining a board.

const SLAB_CELLS = 16 * 1024;

let slab: ArrayBuffer | undefined;
let used = 0;

/** Zeros, which are never handed out again. The board keeps its whole slab alive, so it is not for storing in bulk. */
export function slabBoard(cellCount: number): Int32Array {
  if (cellCount > SLAB_CELLS / 4) return new Int32Array(cellCount);
  if (!slab || used + cellCount > SLAB_CELLS) {
    slab = new ArrayBuffer(SLAB_CELLS * Int32Array.BYTES_PER_ELEMENT);
    used = 0;
  }
  const board = new Int32Array(slab, used * Int32Array.BYTES_PER_ELEMENT, cellCount);
  used += cellCount;
  return board;
}
