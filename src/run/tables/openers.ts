// Each type of file as a table.
import { GridcheckError } from "../../core/errors.js";
import { nameOf } from "../../core/fields.js";
import { byteString } from "../../io/bytes.js";
import type { Member } from "../../io/containers.js";
import { planTableText } from "../../table/plan-text.js";
import { planTable } from "../../table/plan.js";
import { type Opener, parquetIn, plannedParquet, plannedText } from "../openers.js";

const SAMPLE_BYTES = 256 * 1024;

export const tableOpeners: Record<Member["type"], Opener> = {
  async text(member, request) {
    const { name, stream } = member;
    const { bytes, ended } = await stream.peek(SAMPLE_BYTES);
    return plannedText(member, { stream }, planTableText(byteString(bytes), ended, name, request));
  },
  async parquet(member, request) {
    const { parquet, file } = await parquetIn(member, request);
    const header = parquet.names;
    const fields = parquet.paths.map((path) => ({ name: nameOf(path, header), path }));
    const labelling = [...(parquet.indexNames ?? [fields[0]!.name]), ...parquet.implied.map(({ name }) => name)];
    const labels = [...fields.keys()].filter((at) => labelling.includes(fields[at]!.name));
    const plan = planTable(
      { layout: "parquet", header },
      { fields, labels, rows: 1 + parquet.rows },
      member.name,
      request,
    );
    return plannedParquet(parquet, file, plan, () => true);
  },
  npy: () => Promise.reject(new GridcheckError("unsupported", "this is a NumPy array, whose columns have no names")),
};
