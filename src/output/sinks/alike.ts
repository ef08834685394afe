/** Cuts a batch into stretches of records with one verdict, whose boards can be written at a stroke. */
export function forEachAlike(verdicts: Uint8Array, visit: (first: number, end: number) => void): void {
  for (let first = 0, end = 0; first < verdicts.length; first = end) {
    while (end < verdicts.length && verdicts[end] === verdicts[first]) end++;
    visit(first, end);
  }
}
