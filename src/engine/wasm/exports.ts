// The types of what assembly/index.ts exports.

type Address = number;
type Constant = { readonly value: number };

export interface Kernels {
  memory: WebAssembly.Memory;
  STATICS_END: Constant;
  RULES: Constant;
  SCRATCH: Constant;
  WORKSPACE: Constant;

  unpack(items: Address, itemBytes: number, signed: boolean, count: number, offset: number, cells: Address): void;
  largestClasses(
    items: Address,
    itemBytes: number,
    family: number,
    classes: number,
    lowest: number,
    cells: Address,
    count: number,
  ): void;
  mergeVerdicts(into: Address, from: Address, count: number): void;
  countVerdict(verdicts: Address, count: number, verdict: number): number;
  formatRows(columns: Address, columnCount: number, count: number, text: Address): number;
  formatBoards(
    cellCount: number,
    width: number,
    rows: number,
    columns: number,
    boardsEach: number,
    gap: number,
  ): number;
  STYLE: Constant;
  MAX_FORMATTED_VALUES: Constant;
  UNFORMATTED: Constant;
  FORMATTED: Constant;

  RANDOM: Constant;
  beginGrids(height: number, width: number): void;
  makeGrid(height: number, width: number, grid: Address): void;
  MAX_GRID_SIDE: Constant;
  makeNineGrid(grid: Address): void;
  thinOut(
    puzzle: Address,
    side: number,
    orbitCount: number,
    spare: number,
    unique: boolean,
    maxGuesses: number,
    mustDecide: boolean,
  ): number;
  ORBITS: Constant;
  REMOVED: Constant;
  makeCopies(
    from: Address,
    rows: number,
    columns: number,
    boxRows: number,
    boardsEach: number,
    copies: number,
    copy: number,
    to: Address,
    count: number,
  ): void;
  beginCovers(): void;
  tryTour(start: number, end: number, grid: Address): number;
  MAX_COVERED: Constant;

  checkClassic(boards: Address, count: number, verdicts: Address): void;
  checkGroups(
    boards: Address,
    width: number,
    count: number,
    cellCount: number,
    symbols: number,
    verdicts: Address,
  ): void;
  TABLES: Constant;
  MAX_TABLES: Constant;
  setTablesApart(areApart: boolean): void;
  checkConditions(boards: Address, count: number, side: number, verdicts: Address): void;
  checkSolutions(
    puzzles: Address,
    solutions: Address,
    width: number,
    count: number,
    cellCount: number,
    verdicts: Address,
  ): void;
  countMatches(
    puzzles: Address,
    references: Address,
    answers: Address,
    width: number,
    count: number,
    side: number,
    matches: Address,
  ): void;
  checkUnique(
    boards: Address,
    count: number,
    side: number,
    minimal: boolean,
    maxGuesses: number,
    solve: boolean,
    verdicts: Address,
  ): void;
  findSolutions(board: Address, side: number, limit: number, maxGuesses: number, seed: number, kept: number): number;
  rateBoards(
    boards: Address,
    count: number,
    verdicts: Address,
    ceiling: number,
    tenths: Address,
    techniques: Address,
  ): void;
  gaveUp(): number;
  MAX_CELLS: Constant;

  setTourRules(
    rows: number,
    columns: number,
    path: boolean,
    anyStart: boolean,
    closed: boolean,
    partial: boolean,
  ): void;
  checkTours(tours: Address, width: number, count: number, verdicts: Address): void;

  sudokuKeys(
    boards: Address,
    width: number,
    count: number,
    side: number,
    symmetryBoxRows: number,
    verdicts: Address,
    keys: Address,
  ): void;
  tourKeys(tours: Address, width: number, count: number, symmetry: boolean, verdicts: Address, keys: Address): void;
  lookUp(count: number, add: boolean, most: number): number;
  QUERIES: Constant;
  ANSWERS: Constant;
  ENTRIES: Constant;

  setBounds(minRun: number, minDigits: number, boardBytes: number): void;
  setPattern(steps: number, ranges: number, width: number, offset: number, leadingZeros: boolean, blank: number): void;
  scan(
    text: Address,
    from: number,
    to: number,
    room: number,
    cells: Address,
    boardBytes: number,
    spans: Address,
    line: number,
    linesEach: number,
    fieldSpans: Address,
    fieldBytes: number,
  ): number;
  hashFields(text: Address, spans: Address, count: number, hashes: Address): void;
  scanNines(
    text: Address,
    from: number,
    to: number,
    room: number,
    cells: Address,
    spans: Address,
    line: number,
    second: number,
    separator: number,
  ): number;
  proveNines(lines: Address, count: number, stride: number, isPair: boolean, separator: number): number;
  STEPS: Constant;
  STEP_BYTES: Constant;
  MAX_STEPS: Constant;
  SYMBOL_RANGES: Constant;

  decompressSnappy: (from: Address, size: number, to: Address, length: number) => void;
  decompressZstd: (from: Address, size: number, to: Address, length: number) => void;
  beginFrame(): void;
  decompressBlock(block: Address, start: Address, to: Address, limit: Address): Address;
  hashStripes(from: Address, end: Address): Address;
  finishHash(from: Address, end: Address): number;
  readRuns(from: Address, size: number, width: number, to: Address, count: number): void;
  lowest: Constant;
  highest: Constant;
  findZeros(bytes: Address, count: number, to: Address): number;
  translate(bytes: Address, count: number, table: Address, entries: number): void;
}
