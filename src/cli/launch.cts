// Runs the command's bundle from V8's code cache, which spares parsing and compiling it: a third of the time of a small check.
// The build makes the cache for the Node that runs it. Under any other, the bundle is simply compiled.
import fs = require("node:fs");
import vm = require("node:vm");

function launch(bundle: string): { cachePath: string; script: vm.Script } {
  const cachePath = `${bundle}.${process.version}-${process.platform}-${process.arch}.cache`;
  const cachedData = fs.existsSync(cachePath) ? fs.readFileSync(cachePath) : undefined;
  const script = new vm.Script(fs.readFileSync(bundle, "latin1"), { filename: bundle, cachedData });
  (script.runInThisContext() as (load: typeof require, filename: string) => void)(require, bundle);
  return { cachePath, script };
}

export = launch(`${__dirname}/bundle.js`);
