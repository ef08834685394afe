// Serves the built page on this machine alone. PORT picks the port, and 0 any free one.
import { context } from "esbuild";

const { port } = await (
  await context({})
).serve({ servedir: "build/web", host: "127.0.0.1", port: Number(process.env.PORT ?? 8080) });
console.log(`gridcheck is at http://127.0.0.1:${port}/`);
