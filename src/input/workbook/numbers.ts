// A workbook's number as the spreadsheet shows it. Dates and times come in ISO 8601, whatever their locale.
import { format, getFormatDateInfo, getFormatInfo, round } from "numfmt";

/** Spreadsheets keep no more, though their files may. */
const SIGNIFICANT_DIGITS = 15;
const DAYS_FROM_1900_TO_1904 = 1462;
/** The day after 31 December 9999. */
const END_OF_CALENDAR = 2_958_466;

function asKept(value: number): number {
  return Number(value.toPrecision(SIGNIFICANT_DIGITS));
}

function momentPattern(pattern: string): string {
  const { year, month, day, hours, minutes, seconds } = getFormatDateInfo(pattern);
  const hasClock = hours || minutes || seconds;
  const isDuration = /\[(?:h+|m+|s+)\]/i.test(pattern);
  const clock = `${isDuration ? "[hh]" : "hh"}:mm:ss${/s\]?\.0/i.test(pattern) ? ".000" : ""}`;
  // The library may take the minutes of mm:ss for a month.
  if (isDuration || !(year || day || (month && !hasClock))) return clock;
  return hasClock ? `yyyy-mm-dd ${clock}` : "yyyy-mm-dd";
}

/** A format that would round a number, or group its digits as some locale does, leaves it as it is. */
export function numberWriter(pattern: string, countsFrom1904: boolean): (value: number) => string {
  const { type, isDate, grouped, scale, maxDecimals } = getFormatInfo(pattern);
  if (isDate) {
    const moment = momentPattern(pattern);
    const shift = countsFrom1904 && moment.startsWith("y") ? DAYS_FROM_1900_TO_1904 : 0;
    return (value) =>
      value < 0 || value + shift >= END_OF_CALENDAR
        ? String(asKept(value))
        : format(moment, value + shift).replace(/(?<=:\d\d):00$/, "");
  }
  const isShown = (type === "number" || type === "percent") && !grouped;
  return (stored) => {
    const [value, scaled] = [asKept(stored), asKept(stored * scale)];
    const shown = isShown && value >= 0 && round(scaled, maxDecimals) === scaled ? format(pattern, value).trim() : "";
    // An optional digit may leave nothing of a zero, or a point with nothing on one side.
    return /\d/.test(shown) && !/^\.|\.$/.test(shown) ? shown : String(value);
  };
}
