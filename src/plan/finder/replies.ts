// The parts of a model's reply: its reasoning, and what it marks as its answer.

/** Not where the text only speaks of them. The slash is escaped in some JSON. */
function tagsNamed(name: string): RegExp {
  const tag = (slash: string): string => `<${slash}(?:${name})(?: [^<>]{0,80})?>`;
  const spokenOf = `(?:[^<>\\d]{0,16}${tag("\\\\?/")})?[\`'"]? tags?\\b`;
  return new RegExp(`${tag("(\\\\?/)?")}(?!${spokenOf})`, "gi");
}

const [THINK_TAGS, ANSWER_TAGS] = [tagsNamed("think|thinking"), tagsNamed("answer")];

/** A chat's template may have opened the tag, and the model may never close it. */
export function withoutReasoning(text: string): string {
  let [kept, from, isOpen] = ["", 0, false];
  for (const { 0: tag, 1: closes, index } of text.matchAll(THINK_TAGS)) {
    if (!isOpen) kept = closes ? "" : `${kept}${text.slice(from, index)}\n`;
    [from, isOpen] = [index + tag.length, !closes];
  }
  return isOpen ? kept : kept + text.slice(from);
}

/** For the key of a message's part, or its `type`. */
export function namesReasoning(name: unknown): boolean {
  return typeof name === "string" && /^(?:reasoning|thinking|thoughts?)(?:_\w+)?$/i.test(name);
}

/** What lies within tags. The last may be left open. */
export function answersIn(text: string): string[] {
  const tags = [...text.matchAll(ANSWER_TAGS)];
  return tags.flatMap(({ 0: tag, 1: closes, index }, at) => {
    const next = tags[at + 1];
    return closes || (next && !next[1]) ? [] : text.slice(index + tag.length, next?.index);
  });
}
