// Rules in text that belongs to no record, such as a title or a comment.
import { LINK_AMID_TEXT } from "../../../core/links.js";
import { meaningOf } from "./field-kinds.js";

/** A key of JSON with a list of lists or objects, or with a switch that is on. */
const FILLED_KEY = /"([\w +-]{1,40})"\s*:\s*(?:\[\s*[[{]|true)/g;

/** Where they are, or undefined if there are none. */
export function rulesInText(text: string): number | undefined {
  const link = text.search(LINK_AMID_TEXT);
  if (link >= 0) return link;
  if (!text.includes('"')) return undefined;
  for (const { 1: name, index } of text.matchAll(FILLED_KEY)) {
    const { key, list } = meaningOf(name!) ?? {};
    if (key ?? list) return index;
  }
  return undefined;
}
