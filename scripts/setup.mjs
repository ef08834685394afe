// Makes a fresh clone ready to run. It uses nothing but Node, since nothing else may be installed yet.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// Installing builds too, through the prepare script.
if (existsSync("node_modules/assemblyscript")) await import("./build.mjs");
else execSync("npm ci --include=dev --no-audit --no-fund", { stdio: "inherit" });
