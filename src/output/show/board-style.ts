import { HUES } from "../../puzzles/picture.js";

/** For the boards that svg.ts draws. The sheet that takes it in defines its colours. */
export const boardStyle = `
.board { display: block; max-width: 100%; }
.board rect { fill: var(--card); stroke: var(--line); }
.board .dark { fill: var(--dark-square); }
.board .group { fill: var(--group-fill); }
.board .filled { fill: var(--good-fill); }
.board .guilty { fill: var(--bad-fill); }
.board path { fill: none; stroke-linecap: round; }
.board .border { stroke: var(--ink); stroke-width: 1.6; }
.board .cage { stroke: var(--faint); stroke-width: .8; stroke-dasharray: 2 2.5; }
.board .route { stroke: var(--accent); stroke-width: 1.3; opacity: .5; }
.board .bad-move { stroke: var(--bad); stroke-width: 3.5; }
.board .ring { fill: var(--bad-fill); stroke: var(--bad); stroke-width: 2; }
.board text { fill: var(--ink); font-size: 17px; text-anchor: middle; dominant-baseline: central; }
.board .step { font-size: 13px; paint-order: stroke; stroke: var(--card); stroke-width: 3px; stroke-linejoin: round; }
.board .sum { font-size: 8.5px; font-weight: 600; text-anchor: start; paint-order: stroke; stroke: var(--card); stroke-width: 2.5px; stroke-linejoin: round; }
${Object.entries(HUES)
  .map(([tone, hue]) => `.${tone} { --hue: ${hue}; }`)
  .join(" ")}
.rule path { stroke: var(--hue, var(--ink)); stroke-linejoin: round; }
.rule .thin { stroke-width: 1.6; }
.rule .thick { stroke: color-mix(in srgb, var(--hue) 50%, var(--card)); stroke-width: 9; }
.rule .shade { fill: var(--faint); stroke: none; opacity: .18; }
.rule .cage { stroke: var(--faint); }
.rule .spot { fill: color-mix(in srgb, var(--hue) 50%, var(--card)); stroke: none; }
.rule .spot.ring { fill: var(--card); stroke: var(--faint); stroke-width: 1.4; }
.rule .spot.white { fill: #fff; stroke: #555; }
.rule .spot.black { fill: #000; stroke: #aaa; }
.rule .spot.none { fill: var(--card); }
.rule .on { font-size: 7.5px; font-weight: 600; }
.rule .on.white { fill: #000; }
.rule .on.black { fill: #fff; }
.rule .on.none { font-size: 11px; }
.rule .clue { font-size: 13px; }
.broken path, .broken .cage, .broken .spot.spot.spot { stroke: var(--bad); }
.broken .thick { stroke: color-mix(in srgb, var(--bad) 35%, var(--card)); }
.broken .spot.spot.spot, .broken .cage { stroke-width: 1.5; }
.broken .clue, .broken .sum, .broken .on.none { fill: var(--bad); font-weight: 700; }
.board .entered { fill: var(--accent); }
.board .note { fill: var(--faint); font-size: 8.5px; }
.board .strike { fill: var(--bad); }
.board .struck { fill: var(--card); font-weight: 700; }
.board .long { font-size: 10px; }
.board .bad { fill: var(--bad); stroke: none; font-weight: 700; }
.board .axis { fill: var(--faint); font-size: 10.5px; }
`;
