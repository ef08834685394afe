// What a spreadsheet writes in place of a value.

/** A workbook's formula that has no stored result is read as this. */
export const UNCALCULATED = "#UNCALCULATED!";

/** Most end in ! or ?, in any language. #N/A does not, nor do its translations. */
const ERROR = /^#(?:[\u00a1\u00bf]?[\p{Lu}/0]{3,}[!?]|N\/[ABD]|NV|\u041d\/\u0414|GETTING_DATA)$/u;

export function isSpreadsheetError(cell: string): boolean {
  return cell[0] === "#" && ERROR.test(cell);
}
