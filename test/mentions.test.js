// The page reads options back out of messages.
import fc from "fast-check";
import { expect, test } from "vitest";
import { quote } from "../src/core/words.js";
import { asFlags, splitMentions } from "../src/options/mentions.js";

const mentionsIn = (message) =>
  splitMentions(message)
    .filter(Array.isArray)
    .map((run) =>
      run
        .map(({ name, value, isLeftOut }) => [isLeftOut ? `no ${name}` : name, value].filter(Boolean).join("="))
        .join(" "),
    );

test("any name comes back as it went in", () => {
  const names = fc.oneof(
    fc.string({ minLength: 1, unit: "grapheme" }),
    fc.string({ minLength: 1 }),
    fc.constantFrom("NAME", "--extract", 'a"b'),
  );
  fc.assert(
    fc.property(names, (ignore) => {
      expect(splitMentions(`so ${asFlags({ ignore })}, then`)).toEqual([
        "so ",
        [{ name: "ignore", value: ignore, isLeftOut: false }],
        ", then",
      ]);
    }),
  );
});

test.each([
  ["would pass with --form path --start any", ["form=path start=any"]],
  [
    "--extract --solution reply checks it, and --ignore reply passes over it",
    ["extract solution=reply", "ignore=reply"],
  ],
  ["give its size with --size RxC", ["size"]],
  ["and --each leaves out the first", ["each"]],
  ["so they are paths: leave out --form grid", ["no form=grid"]],
  [`r1c1 holds ${quote("see the note on --unique, which goes on and on")}: give --blank x`, ["blank=x"]],
  ['r1c1 holds "--unique", and --threads 2 has no control', []],
])("%s", (message, mentions) => {
  expect(mentionsIn(message)).toEqual(mentions);
});
