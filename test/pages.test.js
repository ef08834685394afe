// The kernels for Parquet's pages, against the libraries.
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { ByteWriter } from "hyparquet-writer/src/bytewriter.js";
import { writeRleBitPackedHybrid } from "hyparquet-writer/src/encoding.js";
import { snappyCompress } from "hyparquet-writer/src/snappy.js";
import { decompress } from "fzstd";
import { describe, expect, test } from "vitest";
import { range } from "../src/core/lists.js";
import { Random } from "../src/core/random.js";
import { instantiate, wasmModule } from "../src/engine/wasm/module.js";
import { WasmPageKernels } from "../src/engine/wasm/pages.js";
import { plainKernels } from "../src/read/parquet/plain-kernels.js";
import { debugModule } from "./support/engines.js";

const FRAMES = "test/fixtures/zstd";
const frames = readdirSync(FRAMES)
  .filter((name) => name.endsWith(".zst"))
  .map((name) => [name, new Uint8Array(readFileSync(`${FRAMES}/${name}`))]);
const seeded = { seed: 1, numRuns: 200 };

function same(a, b) {
  expect(Buffer.compare(a, b)).toBe(0);
}

/** Pieces that repeat at every short distance, and some too long for one tag. */
const compressible = fc
  .array(fc.tuple(fc.uint8Array({ minLength: 1, maxLength: 300, size: "max" }), fc.nat(18), fc.nat(30)), {
    minLength: 1,
  })
  .map((parts) =>
    Buffer.concat(parts.flatMap(([bytes, period, times]) => [bytes, ...Array(times).fill(bytes.subarray(0, period))])),
  );

describe.each([
  ["release", wasmModule()],
  ["debug", debugModule],
])("%s build", (_, module) => {
  const kernels = new WasmPageKernels(instantiate(module));
  const { SNAPPY, ZSTD } = kernels.codecs;

  test("Snappy undoes the library's compression", () => {
    fc.assert(
      fc.property(compressible, (bytes) => same(SNAPPY(snappyCompress(bytes), bytes.length), bytes)),
      seeded,
    );
  });

  test("Snappy reads a distance of four bytes, and refuses one of zero or from before the start", () => {
    const stream = (distance) => Uint8Array.from([7, 2 << 2, 1, 2, 3, (3 << 2) | 3, distance, 0, 0, 0]);
    expect([...SNAPPY(stream(3), 7)]).toEqual([1, 2, 3, 1, 2, 3, 1]);
    for (const distance of [0, 4]) expect(() => SNAPPY(stream(distance), 7)).toThrow("does not decompress");
  });

  test.each(frames)("Zstandard reads %s as the library does", (_, frame) => {
    const bytes = decompress(frame);
    same(ZSTD(frame, bytes.length), bytes);
    for (const length of [bytes.length - 1, bytes.length + 1]) expect(() => ZSTD(frame, length)).toThrow("does not");
  });

  test("Zstandard reads frames in a row, and passes over a skippable one", () => {
    const all = frames.map(([, frame]) => frame);
    const bytes = Buffer.concat(all.map((frame) => decompress(frame)));
    const skippable = Uint8Array.from([0x53, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 9, 9]);
    same(ZSTD(Buffer.concat([skippable, ...all]), bytes.length), bytes);
  });

  test("Zstandard verifies each frame's checksum", () => {
    const [, frame] = frames.find(([name]) => name === "checksums.zst");
    const { length } = decompress(frame);
    // Random bytes are stored as they are, so a change to one spoils nothing but the checksum.
    for (const at of [9, frame.length - 10, frame.length - 1])
      expect(() => ZSTD(frame.with(at, frame[at] ^ 1), length)).toThrow("does not");
  });

  test("a page may be larger than the module's memory", () => {
    const [, frame] = frames.find(([name]) => name === "one-byte.zst");
    const bytes = ZSTD(Buffer.concat(Array(120).fill(frame)), 120 * 300_000);
    same(bytes, Buffer.alloc(120 * 300_000, "7"));
  });

  test("a stream that is cut short is refused, and a changed one spoils no later page", () => {
    const random = new Random(1);
    for (const [, frame] of frames) {
      const bytes = decompress(frame);
      for (const [codec, whole] of [
        [ZSTD, frame],
        [SNAPPY, snappyCompress(bytes)],
      ]) {
        for (let turn = 0; turn < 40; turn++) {
          const at = random.below(whole.length);
          expect(() => codec(whole.subarray(0, at), bytes.length)).toThrow("does not decompress");
          try {
            codec(whole.with(at, random.below(256)), bytes.length);
          } catch (error) {
            expect(error.message).toBe("a page does not decompress");
          }
        }
        same(codec(whole, bytes.length), bytes);
      }
    }
  });

  test("runs of every width", () => {
    const runs = fc.array(fc.tuple(fc.nat(), fc.constantFrom(1, 1, 1, 2, 9, 70)), {
      minLength: 1,
      maxLength: 60,
      size: "max",
    });
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 24 }), runs, (width, each) => {
        const numbers = each.flatMap(([value, times]) => Array(times).fill(value % 2 ** width));
        const writer = new ByteWriter();
        writeRleBitPackedHybrid(writer, numbers, width);
        const bytes = writer.getBytes();
        const [ours, plain] = [kernels, plainKernels].map((one) => one.readRuns(bytes, width, numbers.length));
        expect([...ours.numbers]).toEqual(numbers);
        expect(ours).toEqual(plain);
        expect(() => kernels.readRuns(bytes, width, numbers.length + 8)).toThrow("short of values");
      }),
      seeded,
    );
  });

  test("numbers of 32 bits", () => {
    const packed = Uint8Array.from([3, ...range(32).map((at) => 255 - at)]);
    const expected = new Uint32Array(packed.slice(1).buffer);
    expect(kernels.readRuns(packed, 32, 8)).toEqual({ numbers: expected, lowest: expected[7], highest: expected[0] });
  });

  test("zeros and tables", () => {
    const table = fc.uint8Array({ minLength: 1, maxLength: 256, size: "max" });
    fc.assert(
      fc.property(fc.uint8Array({ maxLength: 100, size: "max" }), table, (bytes, entries) => {
        const levels = bytes.map((byte) => byte % 3);
        expect(kernels.findZeros(levels)).toEqual(plainKernels.findZeros(levels));
        const indices = bytes.map((byte) => byte % entries.length);
        expect(kernels.translate(indices, entries)).toEqual(indices.map((index) => entries[index]));
      }),
      seeded,
    );
  });
});
