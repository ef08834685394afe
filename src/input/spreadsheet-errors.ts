// What a spreadsheet writes in place of a value.

/** A workbook's formula that has no stored result is read as this. */
export const UNCALCULATED = "#UNCALCULATED!";

/** Such as #N/A and #DIV/0!, in any language. */
export function isSpreadsheetError(cell: string): boolean {
  return cell[0] === "#" && /^#(?:N\/A|[A-Z/0]+[!?])$/.test(cell);
}
