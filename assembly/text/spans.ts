// A span is three words that tell the host where a record starts in the text, where it ends, and its line.
// A field's span has only the first two.

export const SPAN_BYTES: usize = 12;

/** Returns the end, where the next record starts. */
export function writeSpan(span: usize, start: u32, end: u32, line: u32): u32 {
  store<u32>(span, start);
  store<u32>(span, end, 4);
  store<u32>(span, line, 8);
  return end;
}
