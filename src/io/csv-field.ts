// Text as a field of CSV that a spreadsheet may open. Import this lazily: its library takes time to load.
import { stringify } from "#csv-stringify";

/** Words and numbers, which need no quotes and are no formulas. */
const PLAIN = /^(?:[\w.][^",;\t|\r\n]*|-\d+(?:\.\d+)?(?:e[+-]?\d+)?|)$/i;

/** It is quoted if it holds any of the usual separators. An apostrophe keeps a formula from running. */
export function csvField(text: string): string {
  return PLAIN.test(text) ? text : stringify([[text]], { escape_formulas: true, quoted_match: /[;\t|\r]/, eof: false });
}
