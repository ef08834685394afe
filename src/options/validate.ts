// An option that is ignored would pass boards that the caller meant to fail.
import { boardKindNames, type KindName, kindNames } from "../core/shape.js";
import { oneOf, refuse } from "../core/validate.js";
import { type Call, generatorOptionNames, optionRows, suits } from "./table.js";

/** Refuses what is misspelt, of the wrong type, or of no use to the call. Without `kind`, the options must name one. */
export function validateOptions(caller: string, call: Call, options: object, kind?: KindName): void {
  if (typeof options !== "object" || options === null) refuse(`${caller} needs its options as an object`);
  const named = "kind" in options ? options.kind : undefined;
  const own = oneOf("kind", named ?? kind, kind ? [kind] : call === "sniff" ? boardKindNames : kindNames);
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || value === null || value === false) continue;
    const row = optionRows.get(name) ?? refuse(`there is no option ${name}`);
    // The options that made some boards may serve to check them too.
    const isTaken = row.takers.includes(call) || generatorOptionNames.includes(name);
    if (!isTaken) refuse(`the option ${name} does not apply to ${caller}`);
    if (!suits(row, own)) refuse(`the option ${name} does not apply to ${own}: it is for ${row.kind}`);
    row.type?.check?.(name, value);
  }
}
