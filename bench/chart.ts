// Races as a bar chart of boards a second. Each race has its own linear scale.
import { escapeMarkup } from "../src/output/show/escape.js";
import type { Race } from "./race.js";

const [WIDTH, LABELS, VALUES, ROW] = [760, 250, 110, 22];

const STYLE = `
  text { font: 13px system-ui, sans-serif; fill: #1c1e21 } .title { font-weight: 600; font-size: 14px }
  .page { fill: #fff } .ours { fill: #2457c5 } .theirs { fill: #a9afb8 }
  @media (prefers-color-scheme: dark) {
    text { fill: #e8e9eb } .page { fill: #15171a } .ours { fill: #86aefc } .theirs { fill: #5d636b }
  }`;

function rateLabel(rate: number): string {
  const [scaled, unit] = rate >= 1e6 ? [rate / 1e6, " million"] : [rate, ""];
  return `${Number(scaled.toPrecision(3)).toLocaleString("en-US")}${unit}/s`;
}

export function drawChart(races: readonly Race[]): string {
  let y = 0;
  const parts = races.flatMap(({ title, results }) => {
    const least = Math.min(...results.map(({ nanoseconds }) => nanoseconds));
    const heading = `<text class="title" x="12" y="${(y += 1.5 * ROW) - 6}">${escapeMarkup(title)}</text>`;
    const bars = results.map(({ name, isOurs, nanoseconds }) => {
      const length = Math.max(1, Math.round(((WIDTH - LABELS - VALUES) * least) / nanoseconds));
      y += ROW;
      return `<text x="${LABELS - 8}" y="${y - 6}" text-anchor="end">${escapeMarkup(name)}</text>
<rect class="${isOurs ? "ours" : "theirs"}" x="${LABELS}" y="${y - 18}" width="${length}" height="15" rx="2"/>
<text x="${LABELS + length + 6}" y="${y - 6}">${rateLabel(1e9 / nanoseconds)}</text>`;
    });
    return [heading, ...bars];
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" viewBox="0 0 ${WIDTH} ${y + 12}" role="img" aria-label="Boards checked a second">
<style>${STYLE}</style><rect class="page" width="100%" height="100%" rx="6"/>
${parts.join("\n")}\n</svg>\n`;
}
