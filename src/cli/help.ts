// Help that starts with a screen of what a beginner needs. -h stops there, and --help goes on to every flag.
import type { Command, Option } from "commander";

const FIRST_EXAMPLES = ["check puzzles.csv", "tour tours.jsonl --html report.html"];

const EXAMPLES = [
  "check puzzles.csv",
  "check tours.jsonl --html report.html",
  "sudoku puzzles.csv",
  "sudoku train.zip --unique --distinct --html report.html",
  "sudoku test.txt --against train.txt --symmetry",
  "sudoku inputs.npy --solution-file labels.npy --offset 1",
  "tour tours.jsonl --start any --closed",
  "tour paths.txt --form path --size 5x8 --json",
  "table timetable.xlsx --key day,period,teacher --key day,period,room",
  "table week.csv --each row",
  "solve puzzles.txt",
  "solve puzzles.txt --steps",
  "sniff sudoku part-0.csv > plan.json",
  "sniff sudoku odd.txt --explain",
  "sniff tour tours.txt --size 5x8",
  "convert sudoku puzzles.csv --to npy -o puzzles.npy",
  "convert sudoku killers.jsonl --to html -o booklet.html",
  "convert tour moves.parquet --to grid",
  "generate sudoku --count 1000 --seed 1 --unique --clues 28",
  "generate sudoku --make killer --count 24 -o killers.jsonl",
  "generate tour --count 10 --size 6x8 --closed --to grid",
];

const FILES = "It takes files or folders. None, or -, means standard input.";
const STATUS = "Exit status: 0 all records are valid, 1 some are not, 2 the job was not done.";

/** By a command's first word, where it is not the two above. */
const NOTES: Readonly<Record<string, readonly string[]>> = {
  "": [STATUS],
  solve: [FILES],
  convert: [FILES],
  sniff: ["It takes one file or folder. None, or -, means standard input."],
  generate: [],
};

/** `words` lead to the command, and are empty for the program. */
export function introduce(command: Command, summary: string, words: string): Command {
  const examples = words === "" ? FIRST_EXAMPLES : EXAMPLES.filter((example) => example.startsWith(words));
  const sentence = `${summary[0]!.toUpperCase()}${summary.slice(1)}.`;
  const lines = [
    sentence,
    ...(NOTES[words.split(" ")[0]!] ?? [FILES, STATUS]),
    "",
    "Examples:",
    ...examples.map((example) => `  gridcheck ${example}`),
  ];
  return command.summary(summary).description(lines.join("\n"));
}

const MOST_USED = new Set(
  "count seed to output limit list steps make key each field size form start closed unique distinct html report json".split(
    " ",
  ),
);
const FIRST_GROUP = "Most used:";

export function addFlags(command: Command, flags: readonly Option[]): void {
  const isFirst = (flag: Option): boolean => MOST_USED.has(flag.attributeName());
  const isBrief = process.argv.includes("-h");
  for (const flag of flags.filter(isFirst)) command.addOption(flag.helpGroup(FIRST_GROUP));
  for (const flag of flags.filter((each) => !isFirst(each))) command.addOption(flag.hideHelp(isBrief));
  command.optionsGroup(FIRST_GROUP).helpOption("-h, --help", "-h prints these options, and --help all");
}
