// The parts of a model's reply: its reasoning, and what it marks as its answer.

/** Not where the text only speaks of them. The slash is escaped in some JSON. */
function tagsNamed(name: string): RegExp {
  const tag = (slash: string): string => `<${slash}(?:${name})(?: [^<>]{0,80})?>`;
  const spokenOf = `(?:[^<>\\d]{0,16}${tag("\\\\?/")})?[\`'"]? tags?\\b`;
  return new RegExp(`${tag("(\\\\?/)?")}(?!${spokenOf})`, "gi");
}

const [THINK_TAGS, ANSWER_TAGS] = [tagsNamed("think|thinking|reasoning"), tagsNamed("answer")];

/** A chat's template may have opened the tag, and the model may never close it. Mistral's models write it in brackets. */
export function withoutReasoning(reply: string): string {
  if (!reply.includes("<") && !reply.includes("THINK]")) return reply;
  const text = reply.replace(/\[(\/?)THINK]/g, "<$1think>");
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

export function isReasoningPart(part: unknown): boolean {
  const { type, thought } = (part ?? {}) as Record<string, unknown>;
  return namesReasoning(type) || thought === true;
}

/** Such a list is one reply. As fields of their own, its parts would make the reasoning an answer. */
export function hasReasoningPart(value: unknown): boolean {
  return Array.isArray(value) && value.some(isReasoningPart);
}

/** What lies within tags. The last may be left open. */
export function answersIn(text: string): string[] {
  const tags = text.includes("<") ? [...text.matchAll(ANSWER_TAGS)] : [];
  return tags.flatMap(({ 0: tag, 1: closes, index }, at) => {
    const next = tags[at + 1];
    return closes || (next && !next[1]) ? [] : text.slice(index + tag.length, next?.index);
  });
}
