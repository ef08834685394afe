// A file's columns, and their leaves, which are what is stored. A list or a struct is its leaves and their levels.
import type { FileMetaData, SchemaElement, SchemaTree } from "hyparquet";
import { parquetSchema } from "hyparquet/src/metadata.js";
import { getMaxDefinitionLevel, getMaxRepetitionLevel } from "hyparquet/src/schema.js";

export interface Leaf {
  /** Its chunk's place in each row group. */
  index: number;
  /** That of its column. */
  name: string;
  element: SchemaElement;
  /** From the root of the schema down. */
  schemaPath: SchemaTree[];
  /** The definition level of an entry that has a value. */
  present: number;
  /** The lists that it lies in. */
  depth: number;
}

export interface Column {
  name: string;
  tree: SchemaTree;
  leaves: Leaf[];
}

/** The way from the root to each leaf. */
export function pathsIn<Node extends { children: Node[] }>(node: Node): Node[][] {
  return node.children.length === 0 ? [[node]] : node.children.flatMap(pathsIn).map((path) => [node, ...path]);
}

/** A name that occurs again gets a number, as pandas gives it. */
export function columnsIn(metadata: FileMetaData): Column[] {
  const root = parquetSchema(metadata);
  const names = new Set<string>();
  let index = 0;
  return root.children.map((tree) => {
    let { name } = tree.element;
    for (let twin = 1; names.has(name); twin++) name = `${tree.element.name}.${twin}`;
    names.add(name);
    const leaves = pathsIn(tree).map((path): Leaf => {
      const schemaPath = [root, ...path];
      const [present, depth] = [getMaxDefinitionLevel(schemaPath), getMaxRepetitionLevel(path)];
      return { index: index++, name, element: path.at(-1)!.element, schemaPath, present, depth };
    });
    return { name, tree, leaves };
  });
}

/** The names of the structs' members on the way to a leaf, as far as the first list. */
export function keysOf({ schemaPath }: Leaf): string[] {
  const path = schemaPath.slice(1).map(({ element }) => element);
  const list = path.findIndex((each) => each.repetition_type === "REPEATED" || each.converted_type === "LIST");
  return path.slice(1, list < 0 ? undefined : list + 1).map(({ name }) => name);
}
