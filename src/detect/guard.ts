// Everything that a plan leaves unread goes past the finder. What holds half a board or more keeps the run from passing.
import { isChat, isSide, sidesOf } from "../core/chat.js";
import { Damage, readBoard } from "../core/codec.js";
import { coverageOf, type Covered, uncovered } from "../core/coverage.js";
import { asRecord, GIVENS, gridIn } from "../core/f-puzzles.js";
import { areIds, namesAnswer, namesPuzzle } from "../core/field-names.js";
import { type ByRole, everyRole, isContainer, nameOf, type Path, valueAt, valueOf } from "../core/fields.js";
import { isList } from "../core/values.js";
import { quote } from "../core/words.js";
import type { TextBounds } from "../engine/pattern.js";
import type { Find, Finder } from "../find/finder.js";
import { keyedBoards } from "../find/objects.js";
import { isWorthSearching, searchText, searchValue } from "../find/search.js";
import { asFlags } from "../options/mentions.js";
import type { Recognizer } from "../puzzles/recognizer.js";
import { meaningOf, ruleRoleOf } from "../puzzles/sudoku/rule-fields/field-kinds.js";
import { rulesInText } from "../puzzles/sudoku/rule-fields/in-text.js";
import { numberOf } from "../puzzles/tokens.js";
import {
  type BoardField,
  boardOf,
  boardsOf,
  COMMENTS,
  type Content,
  type Guard,
  type Unchecked,
} from "../read/setup.js";
import { pinsValue, rulesBesideRecords } from "./own-rules.js";
import { headerOf, type Plan, type PlanField } from "./plan.js";
import { EVERY_FIELD, isNamedBy, numberOfField } from "./roles.js";

/** Tokens that are equal wherever they mean the same. */
function plainTokens(tokens: Iterable<unknown>, { isBlank }: Recognizer): string[] {
  const parts = Array.from(tokens).flatMap((token) =>
    typeof token === "string" && /^[([]/.test(token) ? token.match(/\d+/g) : [token],
  );
  return parts.map((token) =>
    isBlank(token) || /^\W$/.test(String(token)) ? "0" : String(numberOf(token) || token).toUpperCase(),
  );
}

/** What is left of the tokens if the board's are among them, in order. Labels and a row's number may lie between. */
function without(tokens: readonly string[], board: readonly string[]): string[] | undefined {
  let matched = 0;
  const rest = tokens.filter((token) => token !== board[matched] || !++matched);
  return matched === board.length ? rest : undefined;
}

export class PlanGuard implements Guard {
  readonly bounds: TextBounds;
  readonly #plan: Plan;
  readonly #fields: ByRole<BoardField>;
  readonly #finder: Finder;
  readonly #covered: Covered | true;
  /** Columns that would make a board together, and are not read. */
  readonly #spreads: PlanField[];
  readonly #hasRules: boolean;
  readonly allowsTemplates: boolean;

  constructor(plan: Plan, fields: ByRole<BoardField>, finder: Finder) {
    this.bounds = finder.bounds;
    this.#plan = plan;
    this.#fields = fields;
    this.#finder = finder;
    this.#covered = coverageOf(
      plan.fields.filter((field) => field.role !== "ignored" || field.cells || !this.watches(field.path)),
    );
    this.#hasRules = finder.kind.withOwnRules !== undefined;
    this.#spreads = plan.fields.filter(
      ({ role, cells, name }) => role === "ignored" && cells && !this.#isWaived(name, true),
    );
    this.allowsTemplates = this.#spreads.length === 0;
  }

  #isWaived(name: string, isField: boolean, number?: number): boolean {
    // To choose among the solutions is not to give up a rule.
    return this.#plan.ignore.some((choice) =>
      choice === EVERY_FIELD ? isField && !meaningOf(name) : isNamedBy(choice, name, number),
    );
  }

  waives(name: string): boolean {
    return this.#isWaived(name, false);
  }

  objectionToList(key: string, firstKey: string): string | undefined {
    if (!this.#finder.kind.hasBlanks || this.#plan.ignore.includes(EVERY_FIELD)) return undefined;
    const answers = namesAnswer(key) ? key : namesAnswer(firstKey) && namesPuzzle(key) ? firstKey : "";
    if (answers === "" || areIds([key, firstKey])) return undefined;
    return `${quote(answers)} lists solutions apart from their puzzles, so they cannot be paired: --solution none checks each board by itself`;
  }

  /** More fields than the others have are a slip, such as a lost line end. */
  #isSurplus([first]: Path): boolean {
    const { format } = this.#plan;
    return format.layout === "lines" && Number(first) >= format.width;
  }

  watches(path: Path): boolean {
    const { format, fields } = this.#plan;
    // In a plain list, a second board on the line is the only solution there could be.
    const isField = !this.#isSurplus(path) || fields.length === 1;
    return !this.#isWaived(nameOf(path, headerOf(format)), isField, numberOfField({ path }, fields));
  }

  *#finds(written: unknown, covered: Covered | true | undefined, path: Path, record: unknown): Generator<Find> {
    // The digits in an f-puzzles grid that are not given are a solver's.
    if (covered === true || (covered?.has(GIVENS) && gridIn(written))) return;
    const value = asRecord(written);
    if (!covered || !isContainer(value))
      return yield* searchValue(
        value,
        path,
        this.#finder,
        (text) => !this.#isSurplus(path) && this.#quotes(text, record),
      );
    if (isChat(value) && isSide(covered.keys().next().value))
      return yield* this.#finds(sidesOf(value), covered, path, record);
    if (isList(value) && typeof covered.keys().next().value === "string")
      return yield* searchValue(uncovered(value, covered), path, this.#finder);
    if (!isList(value)) yield* keyedBoards(value, path, this.#finder).filter((find) => !covered.has(find.path.at(-1)!));
    for (const [key, item] of isList(value) ? value.entries() : Object.entries(value)) {
      if (typeof key === "string" && isWorthSearching(key, this.#finder)) yield* searchValue(key, path, this.#finder);
      if (covered.get(key) !== true && isWorthSearching(item, this.#finder))
        yield* this.#finds(item, covered.get(key), [...path, key], record);
    }
  }

  /** A map, or the cells of a rule, may look like a board. */
  #isInRule(path: Path, record: unknown): boolean {
    const places = this.#hasRules ? path.map((_, at) => path.slice(0, at + 1)) : [];
    return places.some((place) => ruleRoleOf(nameOf(place, headerOf(this.#plan.format)), valueAt(record, place)));
  }

  /** The usual prompt, told without the finder: the record's board, and too few other digits and marks for half of one. */
  #quotes(text: string, record: unknown): boolean {
    const { board } = this.#fields;
    const own = this.bounds.minRun > 0 ? readBoard(board.codec, boardOf(record, board))?.cells.join("") : undefined;
    if (own === undefined) return false;
    const cells = text.replace(/[^\d._*-]+/g, "").replace(/\D/g, "0");
    return cells.length - own.length < this.bounds.minCells && cells.includes(own);
  }

  /** Most rows have nothing beside their boards that is long enough to need a look. */
  #isPlainRow(value: unknown): boolean {
    const covered = this.#covered;
    return (
      isList(value) &&
      covered !== true &&
      this.#spreads.length === 0 &&
      value.every((item, at) => !isWorthSearching(item, this.#finder) || covered.get(at) === true)
    );
  }

  /** A prompt may quote the record's own boards. */
  #isCopy({ tokens }: Find, { value, puzzle }: Content): boolean {
    const { recognizer } = this.#finder;
    const all = plainTokens(tokens, recognizer);
    let rest = all;
    for (const own of [
      puzzle,
      ...everyRole(this.#fields).flatMap((field) => boardsOf(value, field).map((each) => readBoard(field.codec, each))),
    ]) {
      for (const copy of own ? recognizer.copies(own.cells, own.shape, this.#plan.notation) : []) {
        rest = without(rest, plainTokens(copy, recognizer)) ?? rest;
        if (rest.length < Math.min(all.length, this.bounds.minCells)) return true;
      }
    }
    return false;
  }

  #unchecked(name: string, path: Path, { value, puzzle }: Content): Unchecked {
    const isSurplus = this.#isSurplus(path);
    const choice = isSurplus || /^field \d+$/.test(name) ? Number(path[0]) + 1 : name;
    // Options name the fields of the first input, and read a field only as a whole.
    const field = puzzle ? undefined : this.#plan.fields.find((each) => each.name === name);
    const option = this.#finder.kind.hasBlanks ? "solution" : "field";
    const isWhole = field !== undefined && this.#finder.isBoard(valueOf(value, field));
    const isProse = field !== undefined && !isWhole && typeof valueAt(value, path) === "string";
    const isInProse = isProse && !this.#plan.extract;
    const reading =
      isWhole || isProse ? `${isInProse ? "--extract " : ""}${asFlags({ [option]: choice })} checks it, and ` : "";
    const what = isSurplus
      ? "this line has more fields than the others, and a board among them"
      : "this field holds a board";
    const message = `${what} that is not checked: ${reading}${asFlags({ ignore: choice })} passes over it`;
    return { field: name, message, isInProse };
  }

  pins(path: Path, value: string): boolean {
    return this.#hasRules && pinsValue(this.#plan, path, value);
  }

  inRecord(record: Content): Unchecked | undefined {
    const { value, unread } = record;
    const amidText = unread ? this.inText(unread, COMMENTS, record) : undefined;
    if (amidText) return { field: COMMENTS, message: amidText.message };
    if (value instanceof Damage || this.#isPlainRow(value)) return undefined;
    for (const find of this.#finds(value, this.#covered, [], value)) {
      if (
        !this.watches(find.path) ||
        this.#isInRule(find.path, value) ||
        (!this.#isSurplus(find.path) && this.#isCopy(find, record))
      )
        continue;
      const name = nameOf(find.path, headerOf(this.#plan.format));
      const field = this.#plan.fields.find((each) => each.role === "ignored" && name.startsWith(`${each.name}.`));
      return this.#unchecked(field?.name ?? name, find.path, record);
    }
    const spread = this.#spreads.find((field) => !searchValue(valueOf(value, field), [], this.#finder).next().done);
    return spread && this.#unchecked(spread.name, [], record);
  }

  inText(text: string, name: string, record?: Content): { at: number; message: string } | undefined {
    if (this.waives(name)) return undefined;
    const rule = this.#hasRules && rulesBesideRecords(text, name, this.#plan.size.rows);
    if (rule) return { at: 0, message: rule };
    const at = this.#hasRules && name === COMMENTS ? rulesInText(text) : undefined;
    if (at !== undefined) {
      const remedies = `--rules FILE gives them to every board, and ${asFlags({ ignore: name })} passes over them`;
      return { at, message: `text that is no record holds a link or rules, which are not applied: ${remedies}` };
    }
    for (const find of searchText(text, this.#finder)) {
      if (record && this.#isCopy(find, record)) continue;
      const what = name === COMMENTS ? "text that is no record" : quote(name);

      return {
        at: find.at,
        message: `${what} holds a board that is not checked: ${asFlags({ ignore: name })} passes over it`,
      };
    }
    return undefined;
  }
}
