import { boardStyle } from "./board-style.js";

/** Each row's figures go below its name, and carry their headings with them. */
function stackedScores(table: string): string {
  return `
  ${table} table, ${table} tbody { display: block; }
  ${table} tr { display: grid; grid-template-columns: repeat(auto-fill, minmax(6rem, 1fr)); gap: .1rem .5rem; padding: .5rem 0; border-top: 1px solid var(--line); break-inside: avoid; }
  ${table} tr:first-child, ${table} tr > :empty { display: none; }
  ${table} :is(th, td) { padding: 0; text-align: left; white-space: normal; }
  ${table} .label, ${table} .bar { grid-column: 1 / -1; }
  ${table} .label { min-width: 0; max-width: none; }
  ${table} .track { width: auto; }
  ${table} td::before { display: block; color: var(--faint); font-size: .8rem; content: attr(data-heading); }`;
}

/** For the report, both as a file and within the page. */
export const reportStyle = `
:root {
  color-scheme: light dark;
  --page: #f6f6f3; --card: #fff; --ink: #1c1e21; --faint: #5d636b; --line: #d9dadb; --accent: #2457c5;
  --good: #17703a; --good-fill: #d5f1de; --bad: #bf1d25; --bad-fill: #fddcdc; --group-fill: #fdf0c4; --dark-square: #eef0f3;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #15171a; --card: #1f2226; --ink: #e8e9eb; --faint: #a2a8b0; --line: #3b4047; --accent: #86aefc;
    --good: #6cd08f; --good-fill: #1f452d; --bad: #ff8f8f; --bad-fill: #58252a; --group-fill: #453c1c; --dark-square: #292d33;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 68rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; }
h1 { margin: 0 0 .25rem; font-size: 1.6rem; }
h2 { margin: 0 0 .5rem; font-size: 1.1rem; }
p { margin: .25rem 0; }
code { font: .9em ui-monospace, monospace; }
.faint { color: var(--faint); font-size: .9rem; }
.card { min-width: 0; padding: 1rem; border: 1px solid var(--line); border-radius: .6rem; background: var(--card); overflow-wrap: anywhere; }
.report, .cards { display: grid; gap: 1rem; grid-template-columns: minmax(0, 1fr); }
.cards { grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr)); }
.facts { display: flex; flex-wrap: wrap; }
.facts > .card { flex: 1 1 15rem; }
.card.wide { flex-basis: 100%; grid-column: 1 / -1; }
.verdict { border-left: .4rem solid var(--tone); }
.verdict h2 { margin: 0; color: var(--tone); font-size: 1.35rem; }
.passed { --tone: var(--good); }
.failed { --tone: var(--bad); }
.input + .input { margin-top: .75rem; }
.heading { margin: .5rem 0 -.25rem; }
.code { color: var(--bad); font-weight: 600; }
.bars { width: 100%; border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; white-space: nowrap; }
.bars th { padding-right: .75rem; font-weight: 400; text-align: left; }
.bars td { padding: .1rem .5rem .1rem 0; text-align: right; }
.bars td:last-child { width: 100%; padding-right: 0; }
.bars div { height: .7rem; min-width: 2px; border-radius: 2px; background: var(--tone, var(--accent)); }
.scores { overflow-x: auto; }
.scores table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }
.scores th, .scores td { padding: .2rem 0 .2rem 1.5rem; text-align: right; }
.scores .label { text-align: left; }
.scores [scope="row"] { min-width: 5rem; max-width: 22rem; white-space: normal; }
.scores th:first-child { padding-left: 0; }
.track { width: clamp(5rem, 14vw, 10rem); height: .7rem; border-radius: 2px; background: var(--line); }
.track div { height: 100%; min-width: 2px; border-radius: 2px; background: var(--accent); }
.scores th[scope="col"] { border-bottom: 1px solid var(--line); color: var(--faint); font-weight: 400; }
.spread { display: flex; height: 7rem; margin-top: .75rem; gap: 2px; align-items: end; justify-content: center; border-bottom: 1px solid var(--line); }
.spread div { flex: 1; max-width: 2.5rem; border-radius: 2px 2px 0 0; background: var(--accent); }
.spread-axis { display: flex; gap: 2px; justify-content: center; color: var(--faint); font-size: .75rem; white-space: nowrap; }
.spread-axis span { display: flex; flex: 1; min-width: 0; max-width: 2.5rem; justify-content: center; }
.quoted { padding: .4rem .6rem; border-radius: .35rem; background: var(--page); }
.figures:empty { display: none; }
.figures { display: flex; flex-wrap: wrap; gap: 1rem; margin-top: .5rem; }
figure { flex: 1 1 16rem; min-width: 0; max-width: max-content; margin: 0; }
.key::before { display: inline-block; width: .9em; height: .4em; margin: 0 .3em .15em 0; border-radius: .2em; background: var(--hue); content: ""; }
figcaption { width: 0; min-width: 100%; }
${boardStyle}
.on-phone { display: none; }
@media screen and (max-width: 40rem) {
  main { padding-inline: .5rem; }
  .card { padding: .75rem; }
  .on-phone { display: block; }
  .on-desk { display: none; }${stackedScores(".scores")}
}
@page { margin: 12mm; }
@media print {
  :root { color-scheme: light; --page: #fff; -webkit-print-color-adjust: exact; print-color-adjust: exact; }
  main { padding: 0; }
  /* A grid that breaks across pages lays its rows over each other. */
  .report, .cards { display: block; orphans: 1; widows: 1; }
  .card { margin-bottom: .75rem; break-inside: avoid; }
  .cards > .card:not(.wide) { display: inline-block; width: calc(50% - .75rem); margin-right: .4rem; vertical-align: top; }
  .facts > .card:first-child:has(.input + .input) { display: block; width: auto; break-inside: auto; }
  .heading { margin-bottom: .5rem; break-after: avoid; }
  .scores { overflow: visible; font-size: .8rem; }
  .scores th, .scores td { padding-left: .75rem; }${stackedScores(".scores.many")}
}
`;
