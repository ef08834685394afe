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

const [DAY, SECONDS_A_DAY] = ["yyyy-mm-dd", 86_400];
/** Spreadsheets disagree on the days before March 1900, so a clock's value below this is no day but a duration. */
const FIRST_SURE_DAY = 61;

/** A day or a time that the format hides still tells two cells apart. */
function momentWriter(pattern: string, countsFrom1904: boolean): (value: number) => string {
  const { year, month, day, hours, minutes, seconds } = getFormatDateInfo(pattern);
  const hasClock = hours || minutes || seconds;
  const isDuration = /\[(?:h+|m+|s+)\]/i.test(pattern);
  const rest = `:mm:ss${/s\]?\.0/i.test(pattern) ? ".000" : ""}`;
  // The library may take the minutes of mm:ss for a month.
  const showsDay = year || day || (month && !hasClock);
  const written = (value: number): string => {
    if (isDuration || (!showsDay && value < FIRST_SURE_DAY))
      return (value < 0 ? "-" : "") + format(`[hh]${rest}`, Math.abs(value));
    const moment = value + (countsFrom1904 ? DAYS_FROM_1900_TO_1904 : 0);
    if (moment < 0 || moment >= END_OF_CALENDAR) return String(asKept(value));
    return format(hasClock || Math.round(value * SECONDS_A_DAY) % SECONDS_A_DAY ? `${DAY} hh${rest}` : DAY, moment);
  };
  return (value) => written(value).replace(/(?<=:\d\d):00$/, "");
}

/** A format that would round a number, group its digits as some locale does, or only add zeros after its point, leaves it as it is. */
export function numberWriter(pattern: string, countsFrom1904: boolean): (value: number) => string {
  const { type, isDate, grouped, scale, maxDecimals } = getFormatInfo(pattern);
  if (isDate) return momentWriter(pattern, countsFrom1904);
  const isShown = (type === "number" || type === "percent") && !grouped && !/^[#0]\.0+(?:_.)?(?:;|$)/.test(pattern);
  return (stored) => {
    const [value, scaled] = [asKept(stored), asKept(stored * scale)];
    const shown = isShown && value >= 0 && round(scaled, maxDecimals) === scaled ? format(pattern, value).trim() : "";
    // An optional digit may leave nothing of a zero, or a point with nothing on one side.
    return /\d/.test(shown) && !/^\.|\.$/.test(shown) ? shown : String(value);
  };
}
