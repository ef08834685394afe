// Lists of chat messages. One that holds both sides has two fields, as if it were an object.

const [USER, MODEL, TOOL] = [
  /^(?:user|human)$/i,
  /^(?:assistant|gpt|model)$/i,
  /^(?:tool|function|ipython|observation)$/i,
];

function speakerOf(message: unknown): string {
  const { role, from } = (message ?? {}) as Record<string, unknown>;
  const speaker = role ?? from;
  return typeof speaker === "string" && /^[a-z_]+$/i.test(speaker) ? speaker : "";
}

export function isChat(value: unknown): value is readonly unknown[] {
  return Array.isArray(value) && value.length > 0 && value.every(speakerOf);
}

/** Whether it holds a question, and no user has the last word. */
export function isDialogue(value: unknown): boolean {
  const speakers = isChat(value) ? value.map(speakerOf).filter((speaker) => !TOOL.test(speaker)) : [];
  return MODEL.test(speakers.at(-1) ?? "") && speakers.some((speaker) => USER.test(speaker));
}

type Sides = Record<"prompt" | "completion", unknown[]>;

export function isSide(key: unknown): key is keyof Sides {
  return key === "prompt" || key === "completion";
}

/** What a tool said is on neither side. */
export function sidesOf(chat: readonly unknown[]): Sides {
  const spoken = chat.filter((message) => !TOOL.test(speakerOf(message)));
  return {
    prompt: spoken.filter((message) => !MODEL.test(speakerOf(message))),
    completion: spoken.filter((message) => MODEL.test(speakerOf(message))),
  };
}
