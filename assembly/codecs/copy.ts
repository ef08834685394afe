// What Snappy and Zstandard share: both rebuild bytes from literals and from matches with what came before.
// Copies go a vector at a time and overhang their end, where the next copy lands or the host has left room.

/** The host takes a trap for corrupt data. */
export function require(isSound: bool): void {
  if (!isSound) unreachable();
}

export function copyLiteral(to: usize, from: usize, length: u32): void {
  v128.store(to, v128.load(from));
  for (let done: u32 = 16; done < length; done += 16) v128.store(to + done, v128.load(from + done));
}

/** A match may overlap itself, and then repeats. Doubling the repeated part soon makes it as long as a vector. */
export function copyMatch(to: usize, distance: u32, length: u32): void {
  const from = to - distance;
  const end = to + length;
  for (; to - from < 16 && end - to > to - from; to += to - from) v128.store(to, v128.load(from));
  copyLiteral(to, from, <u32>(end - to));
}
