// Installs and builds only what is out of date. It runs before anything is installed, so it uses Node alone.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const COMPILER = "node_modules/typescript/bin/tsc";
const BUILD_STAMP = "dist/.built";
const PROCESSES = ["main", "cli/lanes/worker", "cli/lanes/drawer", "operations/backup-worker"].map(
  (name) => `src/${name}.ts`,
);

const changedAt = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);

async function run(command, args, options) {
  // Standard output belongs to the product, whose results may be piped.
  const [status] = await once(spawn(command, args, { stdio: ["ignore", 2, 2], ...options }), "close");
  if (status !== 0) process.exit(status ?? 1);
}

async function install() {
  console.error("Installing dependencies. The first time, this can take a minute or two.");
  // npm says nothing while SQLite is compiled, which is most of the wait.
  const progress = setInterval(
    () => console.error(`Still installing, after ${Math.round(process.uptime())} seconds…`),
    10_000,
  );
  await run("npm", ["ci", "--include=dev", "--global=false", "--prefix=."], {
    shell: process.platform === "win32",
    env: { ...process.env, EBBING_INSTALLING: "1" },
  });
  clearInterval(progress);
}

async function build() {
  rmSync("dist", { recursive: true, force: true });
  await run(process.execPath, [COMPILER]);
  // Node takes about half a millisecond and 30 KB to load each module, so whatever runs as a process is bundled.
  const esbuild = await import("esbuild");
  await esbuild.build({
    entryPoints: PROCESSES,
    entryNames: "[name]",
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    packages: "external",
  });
  chmodSync("dist/main.js", 0o755);
  writeFileSync(BUILD_STAMP, "");
}

// `npm ci` runs this script too; the run that started it does the building.
if (!process.env.EBBING_INSTALLING) {
  const sources = readdirSync("src", { recursive: true }).map((path) => join("src", path));
  const isUnbuilt = ["src", "tsconfig.json", "scripts/prepare.js", ...sources].some(
    (path) => changedAt(path) > changedAt(BUILD_STAMP),
  );
  const npmJustInstalled = process.env.npm_lifecycle_event === "prepare";
  const isOutdated = !npmJustInstalled && changedAt("package-lock.json") > changedAt("node_modules/.package-lock.json");
  const lacksTools = !existsSync(COMPILER) && (isUnbuilt || process.env.npm_lifecycle_event === "pretest");

  if (isOutdated || lacksTools) await install();
  if (isUnbuilt) await build();
}
