// Binary files, written without the product's help.
import { crc32, deflateRawSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";

export function npy(values, shape, type = "|u1", isFortran = false) {
  const bytes = Number(type[2]);
  const data = new DataView(new ArrayBuffer(values.length * bytes));
  values.forEach((value, index) => {
    let at = index;
    if (isFortran) {
      const coordinates = shape.map(
        (length, axis) => Math.floor(index / shape.slice(axis + 1).reduce((a, b) => a * b, 1)) % length,
      );
      at = coordinates.reduceRight((place, coordinate, axis) => place * shape[axis] + coordinate, 0);
    }
    if (type[1] === "f") data[`setFloat${bytes * 8}`](at * bytes, value, type[0] !== ">");
    else if (bytes === 8) data.setBigInt64(at * 8, BigInt(value), type[0] !== ">");
    else data[`setInt${bytes * 8}`](at * bytes, value, type[0] !== ">");
  });
  return rawNpy(Buffer.from(data.buffer), shape, type, isFortran);
}

export function rawNpy(data, shape, type, isFortran = false) {
  const header = `{'descr': '${type}', 'fortran_order': ${isFortran ? "True" : "False"}, 'shape': (${shape.map((length) => `${length},`).join(" ")}), }`;
  return Buffer.concat([Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, "latin1"), data]);
}

/** Little-endian words, each given as [bytes, value]. */
const words = (...fields) =>
  Buffer.concat(fields.map(([bytes, value]) => Buffer.from(new Uint32Array([value]).buffer, 0, bytes)));

export function zip(files, isStored = false) {
  const [bodies, directory] = [[], []];
  for (const [name, content] of Object.entries(files)) {
    const data = Buffer.from(content);
    const packed = isStored ? data : deflateRawSync(data);
    const shared = words(
      [2, 20],
      [2, 0],
      [2, isStored ? 0 : 8],
      [4, 0],
      [4, crc32(data)],
      [4, packed.length],
      [4, data.length],
      [2, name.length],
      [2, 0],
    );
    directory.push(
      words([4, 0x02014b50], [2, 20]),
      shared,
      Buffer.alloc(10),
      words([4, Buffer.concat(bodies).length]),
      Buffer.from(name),
    );
    bodies.push(words([4, 0x04034b50]), shared, Buffer.from(name), packed);
  }
  const [body, index, count] = [Buffer.concat(bodies), Buffer.concat(directory), Object.keys(files).length];
  return Buffer.concat([
    body,
    index,
    words([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, index.length], [4, body.length], [2, 0]),
  ]);
}

export const parquet = (columns) =>
  Buffer.from(
    parquetWriteBuffer({
      columnData: Object.entries(columns).map(([name, data]) => ({ name, data })),
      rowGroupSize: 7,
    }),
  );
