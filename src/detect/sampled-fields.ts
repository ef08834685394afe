// A list of answers beside a puzzle is one field of samples, and not a field for each of its items.
import { namesAnswer, namesPrompt } from "../core/field-names.js";
import { type Field, nameOf, type Path, valueOf } from "../core/fields.js";
import { groupBy } from "../core/lists.js";
import { isList } from "../core/values.js";
import { boardOfClasses } from "../find/classes.js";
import { boardIn } from "../find/extract.js";
import type { Finder } from "../find/finder.js";
import { LONGEST_CELL } from "../find/locate.js";
import { isOneReply, likeliestSample, listIn, showsSamples } from "../find/samples.js";
import { meaningOf, ruleRoleOf } from "../puzzles/sudoku/rule-fields/field-kinds.js";
import { isNamedBy } from "./roles.js";

export interface SampleClues {
  records: readonly unknown[];
  /** Present, if only empty, when each record is a row of columns. */
  header?: readonly string[];
  /** The fields that the caller named. */
  choices?: readonly string[];
  /** Whether the puzzles are in another input. */
  areAnswers?: boolean;
  /** Whether the caller said that there are samples. */
  samples?: boolean;
}

/** Where its path enters a list. A row's own columns are none. */
function listDepth(path: Path): number {
  return path.findIndex((key, at) => at > 0 && typeof key === "number");
}

/** A field's board in a record, as far as detection needs it. */
export function sampledBoard(record: unknown, field: Field, finder: Finder): unknown {
  const value = valueOf(record, field);
  if (field.hasClasses) return boardOfClasses(field.hasSamples ? listIn(value)?.[0] : value, finder.clues.offset);
  return field.hasSamples ? likeliestSample(value, finder) : value;
}

export function withSampledFields(fields: readonly Field[], clues: SampleClues, finder: Finder): Field[] {
  const { records, header, choices = [], areAnswers, samples } = clues;
  const isChosen = ({ name }: Field): boolean => choices.some((choice) => isNamedBy(choice, name));
  const someValue = (field: Omit<Field, "name">, test: (value: unknown) => boolean): boolean =>
    records.some((record) => test(valueOf(record, field)));
  const isSampled = (field: Field): boolean => {
    const isTold = samples === true && namesAnswer(field.name);
    const isTextOrLists = (value: unknown): boolean =>
      listIn(value)?.some((item) => isList(item) || String(item).length > LONGEST_CELL) === true;
    return (
      field.path.length > 0 &&
      !field.hasClasses &&
      !meaningOf(field.name) &&
      someValue(
        field,
        (value) => showsSamples(value, finder) || (isTold && isTextOrLists(value) && !finder.isBoard(value)),
      )
    );
  };
  const isPuzzle = (field: Field): boolean =>
    !isSampled(field) &&
    someValue(field, (value) => ruleRoleOf(field.name, value) === "cages" || finder.isBoard(boardIn(value, finder)));
  const isBesidePuzzle = (list: readonly Field[]): boolean =>
    areAnswers === true ||
    fields.some((field) => !list.includes(field) && listDepth(field.path) < 0 && isPuzzle(field));

  // A name goes through a list, to each of its items.
  const merged = (field: Field): Field => {
    const depth = listDepth(field.path);
    const path = depth < 0 ? field.path : field.path.toSpliced(depth, 1);
    return depth < 0 ? field : { name: nameOf(path, header), path };
  };
  const lists = groupBy(fields, (field) =>
    listDepth(field.path) < 0 ? field : field.path.slice(0, listDepth(field.path)).join(),
  );
  return [...lists.values()].flatMap((list) => {
    const isPlain = list.every(
      ({ cells, positions, name }) => !cells && !positions && (!namesPrompt(name) || namesAnswer(name)),
    );
    const isItemChosen = list.some((field) =>
      choices.some((choice) => isNamedBy(choice, field.name) && !isNamedBy(choice, merged(field).name)),
    );
    const { path } = list[0]!;
    const isSplit = listDepth(path) > 0;
    if (!isPlain || isItemChosen || (isSplit && someValue({ path: path.slice(0, listDepth(path)) }, isOneReply)))
      return list;
    const wholes = [...groupBy(list.map(merged), ({ name }) => name).values()].map(([first]) => first!);
    // As many answers as a board has cells are also the rows of a larger board. But a list is split only if its items are boards.
    const sampled = wholes.filter(
      (field) =>
        isSampled(field) ||
        (isSplit &&
          list.some(
            (item) => item.path.length === field.path.length + 1 && merged(item).name === field.name && isPuzzle(item),
          )),
    );
    if (sampled.length === 0 || !(sampled.some(isChosen) || isBesidePuzzle(list))) return list;
    return wholes.map((field) => (sampled.includes(field) ? { ...field, hasSamples: true } : field));
  });
}
