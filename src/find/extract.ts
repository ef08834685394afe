// The one board that a model's answer or a prompt stands for.
import { isChat, sidesOf } from "../core/chat.js";
import { type Board, Damage } from "../core/codec.js";
import { isContainer } from "../core/fields.js";
import { areaOf } from "../core/shape.js";
import { isList, isObject, toJson } from "../core/values.js";
import { asUtf8 } from "../io/bytes.js";
import { isSure } from "../puzzles/recognizer.js";
import { MAX_BYTES_PER_CELL } from "../puzzles/tokens.js";
import { areInDigits } from "./asides.js";
import { sectionsOf } from "./candidates.js";
import type { Finder } from "./finder.js";
import { isChecklist } from "./labels.js";
import { lastSolution } from "./last-solution.js";
import { answersIn, isReasoningPart, namesReasoning, withoutReasoning } from "./replies.js";
import { type Excerpt, newBoards, withoutChecks } from "./restatements.js";
import { stubIn } from "./stubs.js";
import { hasWord } from "./words.js";

const NO_BOARD = new Damage("bad-record", "there is no board in the text");

const NO_ANSWER = new Damage("bad-record", "the last <answer> holds no board, or only the puzzle");

const CAPTION_ENDS = /:[* ]{0,4}$/gm;
/** That of the answer, and of a remark or two after it. */
const MAX_CAPTIONS = 3;

const SURELY_PROSE = /\b(?!null|nan)[a-w]{3}/;

/** Whether the value is a board as it stands. Whatever the scanner can read is. */
function isPlain(value: unknown, finder: Finder): boolean {
  if (typeof value !== "string" && !isList(value)) return !isObject(value) || value instanceof Damage;
  const { shape } = finder.clues;
  const area = areaOf(shape ?? finder.kind.usualShape);
  if (typeof value === "string" && value.length > MAX_BYTES_PER_CELL * area) return false;
  if (typeof value === "string" && value.length === area && areInDigits(finder) && /^[\d.]+$/.test(value)) return true;
  if (typeof value === "string" && areInDigits(finder) && SURELY_PROSE.test(value)) return false;
  const tokens = Array.from(finder.kind.codec.tokenize(value, shape && area)?.tokens ?? []);
  if (tokens.length === area && tokens.every((token) => finder.isCell(token))) return true;
  if (typeof value === "string")
    return tokens.length === 0 || (!hasWord(value, 2) && finder.classify(value)?.likeness === "whole");
  return (
    finder.likeness(value) !== undefined && !value.some((item) => typeof item === "string" && finder.isBoard(item))
  );
}

/** In order, but a message's content comes after its other parts. */
function textsIn(value: unknown, finder: Finder, withReasoning: boolean): string[] {
  if (typeof value === "string") return [withReasoning ? value : withoutReasoning(value)];
  if (!isContainer(value)) return [];
  if (isPlain(value, finder)) return [toJson(value)];
  if (!withReasoning && isReasoningPart(value)) return [""];
  const { content, ...others } = value;
  return Object.entries({ ...others, content }).flatMap(([key, item]) =>
    !withReasoning && namesReasoning(key) ? "" : textsIn(item, finder, withReasoning),
  );
}

/** It could be there to show how to answer. */
function isTemplate(board: unknown, finder: Finder): boolean {
  return !(board instanceof Damage) && (isChecklist(board) || !finder.hasSymbol(board));
}

/** From the last to the first. */
function excerptsFound(text: string, isAnswer: boolean, finder: Finder): Excerpt[] {
  const excerpts: Excerpt[] = [];
  let end = 0;
  for (const { at, candidate: board } of sectionsOf(text, true, finder, {})) {
    if (!board || (!isAnswer && isChecklist(board.value))) continue;
    end = at + board.parts.at(-1)!.end;
    excerpts.push({ board: board.value, text: text.slice(at + board.parts[0]!.start, end) });
  }
  const stub = stubIn(text.slice(end), isAnswer && end === 0, finder);
  return (stub ? [...excerpts, { board: stub, text: text.slice(end) }] : excerpts).toReversed();
}

/** A whole board below a caption is sought without the reasoning above, whose single rows could be taken for its own. */
function* excerptsIn(written: string, isAnswer: boolean, finder: Finder): Generator<Excerpt> {
  let text = withoutChecks(asUtf8(written), finder);
  const { shape } = finder.clues;
  const isWhole = ({ board }: Excerpt): boolean => {
    const seen = finder.classify(board);
    return seen?.likeness === "whole" && seen.cellCount === areaOf(shape!);
  };
  for (const { index } of shape ? [...text.matchAll(CAPTION_ENDS)].slice(-MAX_CAPTIONS).toReversed() : []) {
    const below = excerptsFound(text.slice(index + 1), isAnswer, finder);
    if (!below.some(isWhole)) continue;
    yield* below;
    [text, isAnswer] = [text.slice(0, index + 1), false];
  }
  yield* excerptsFound(text, isAnswer, finder);
}

/** From the last to the first. A text is searched only when it is reached. */
function* excerptsAmong(texts: readonly string[], areAnswers: boolean, finder: Finder): Generator<Excerpt> {
  for (const text of texts.toReversed()) yield* excerptsIn(text, areAnswers, finder);
}

/** A template gives way to a puzzle, but not to a draft, which could then pass for the answer. In a prompt, any full board may be one. */
function chosenAmong(boards: Iterable<unknown>, finder: Finder, isPrompt: boolean): unknown {
  let template: unknown;
  for (const board of boards) {
    const isExample = isPrompt && !(board instanceof Damage) && !finder.hasBlank(board);
    if (!isExample && !isTemplate(board, finder))
      return template === undefined || finder.hasBlank(board) ? board : template;
    template ??= board;
  }
  return isSure(finder.classify(template)) ? template : undefined;
}

/** The decoder says best what is wrong with cells that have no prose around them. */
function unlessBare(board: unknown, value: unknown, texts: readonly string[], finder: Finder): unknown {
  const isBare = board === undefined || (board instanceof Damage && !texts.some((text) => hasWord(text, 2)));
  const isOfNumbers = texts.length === 0 && !(isList(value) && value.length === 0);
  const hasTags = typeof value === "string" && /<\/?[a-z]/i.test(value);
  return isBare && !hasTags && (isOfNumbers || finder.likeness(value)) ? value : (board ?? NO_BOARD);
}

/**
 * A board from anywhere in a prompt, or in a value whose role is not yet known. A value that is a board already, or missing,
 * comes back as it is. With no board, the result is a `Damage`.
 */
export function extractBoard(value: unknown, finder: Finder, isPrompt = false): unknown {
  if (isPlain(value, finder)) return value;
  const texts = textsIn(isPrompt ? value : modelsPart(value), finder, true);
  function* boards(): Generator {
    for (const { board } of excerptsAmong(texts.flatMap(answersIn), true, finder)) yield board;
    for (const { board } of excerptsAmong(texts, false, finder)) yield board;
  }
  return unlessBare(chosenAmong(boards(), finder, isPrompt && finder.kind.hasBlanks), value, texts, finder);
}

/** A chat in which the model speaks stands for the model's words alone. */
function modelsPart(value: unknown): unknown {
  const replies = isChat(value) ? sidesOf(value).completion : [];
  return replies.length > 0 ? replies : value;
}

/** The same for a reply. Its reasoning is no answer, its last `<answer>` is final, and otherwise its last new board counts. */
export function extractAnswer(value: unknown, finder: Finder, puzzle?: () => Board | undefined): unknown {
  if (isPlain(value, finder)) return value;
  const texts = textsIn(modelsPart(value), finder, false);
  const final = texts.flatMap(answersIn).slice(-1);
  const known = puzzle?.();
  const solution = known && lastSolution(final[0] ?? texts.at(-1) ?? "", finder, known);
  if (solution) return solution;
  const excerpts = final.length > 0 ? excerptsAmong(final, true, finder) : excerptsAmong(texts, false, finder);
  const board = chosenAmong(newBoards(excerpts, finder, known), finder, false);
  return final.length > 0 ? (board ?? NO_ANSWER) : unlessBare(board, value, texts, finder);
}

/** What a field with this value is read as. */
export function boardIn(value: unknown, finder: Finder): unknown {
  return finder.clues.extract ? extractBoard(value, finder) : value;
}
