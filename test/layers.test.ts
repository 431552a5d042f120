import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "./support/cleanup.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const FOLDERS = readdirSync(join(ROOT, "src")).filter((name) => !name.includes("."));
const PACKAGES = ["better-sqlite3", "drizzle-orm", "drizzle-orm/sqlite-core", "discord.js", "grammy", "grammy/types"];
const PURE = "core scheduling planning parsing";
const ADAPTER = `${PURE} chat language dispatch adapters`;

/** The folders and packages that each folder may import. A new folder fails the test until it has a rule. */
const MAY_IMPORT = {
  core: "core",
  scheduling: PURE,
  planning: PURE,
  parsing: PURE,
  store: `${PURE} store better-sqlite3 drizzle-orm`,
  study: `${PURE} store study`,
  chat: `${PURE} chat`,
  language: `${PURE} chat language`,
  formats: `${PURE} study language formats`,
  charts: `${PURE} study language charts`,
  views: `${PURE} study language chat charts formats views`,
  commands: `${PURE} study language chat charts formats views commands`,
  dispatch: `${PURE} study language chat views commands dispatch`,
  delivery: `${PURE} store study language chat views delivery`,
  operations: `${PURE} store study chat dispatch operations`,
  adapters: ADAPTER,
  "adapters/discord": `${ADAPTER} discord.js`,
  "adapters/telegram": `${ADAPTER} grammy`,
  "adapters/terminal": ADAPTER,
  cli: FOLDERS.join(" "),
};

interface Plant {
  folder: string;
  code: string;
  isAllowed: boolean;
}

/** `~` stands for the way up to `src`. */
const typeFrom = (source: string): string => `import type { A } from "${source}";`;

const byTable: Plant[] = [...new Set([...FOLDERS, ...Object.keys(MAY_IMPORT)])].flatMap((folder) => {
  const allowed = MAY_IMPORT[folder]?.split(" ") ?? [];
  return [
    ...FOLDERS.map((name) => ({ folder, code: typeFrom(`~/${name}/a.js`), isAllowed: allowed.includes(name) })),
    ...PACKAGES.map((name) => ({ folder, code: typeFrom(name), isAllowed: allowed.includes(name.split("/")[0]) })),
    { folder, code: typeFrom("~/config.js"), isAllowed: folder === "cli" },
  ];
});

function forbid(folders: string, ...codes: string[]): Plant[] {
  return folders.split(" ").flatMap((folder) => codes.map((code) => ({ folder, code, isAllowed: false })));
}

const STUDY_ORDER = /\$order = "(.*)"/.exec(readFileSync(join(ROOT, "lint/study-order.grit"), "utf8"))[1].split(" ");
const STUDY_FOLDERS = readdirSync(join(ROOT, "src/study")).filter((name) => !name.includes("."));

/** A new folder of the service fails the test until it has a place in the order. */
const byOrder: Plant[] = STUDY_FOLDERS.flatMap((own) =>
  [...STUDY_FOLDERS.filter((other) => other !== own), "start"].map((other) => ({
    folder: `study/${own}`,
    code: typeFrom(other === "start" ? "../start.js" : `../${other}/a.js`),
    isAllowed: other !== "start" && STUDY_ORDER.indexOf(other) < STUDY_ORDER.indexOf(own),
  })),
);

const PLANTS: Plant[] = [
  ...byTable,
  ...byOrder,
  ...forbid(PURE, "Date.now();", "new Date();", "performance.now();", "Temporal.Now.instant();"),
  ...forbid(`${PURE} views charts`, typeFrom("node:fs"), typeFrom("node:fs/promises")),
  ...forbid(
    "views charts formats",
    'import { a, type B } from "~/study/a.js";',
    'export { a } from "~/study/a.js";',
    'await import("~/study/a.js");',
  ),
  ...forbid(
    "views charts formats commands dispatch",
    ...["core/transact", "core/journal", "core/writes", "core/database"].map((file) => typeFrom(`~/study/${file}.js`)),
  ),
  { folder: "dispatch", code: 'import { a } from "~/study/core/events.js";', isAllowed: true },
  ...forbid("adapters adapters/telegram adapters/terminal", typeFrom("~/adapters/discord/a.js")),
  ...forbid("adapters adapters/discord adapters/terminal", typeFrom("~/adapters/telegram/a.js")),
];

test("the linter refuses each import that breaks a layer rule, and no other", () => {
  const copy = scratchFolder();
  for (const name of ["biome.json", ".gitignore", "lint"])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  for (const [index, { folder, code }] of PLANTS.entries()) {
    const path = join(copy, "src", folder, `planted-${index}.ts`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code.replace("~", folder.replace(/\w+/g, "..")));
  }
  const biome = join(ROOT, "node_modules/@biomejs/biome/bin/biome");
  const options = ["--reporter=github", "--max-diagnostics=none", "--diagnostic-level=error"];
  const { status, stdout } = spawnSync(process.execPath, [biome, "lint", ...options], { cwd: copy, encoding: "utf8" });
  const errors = stdout.matchAll(/^::error title=(?:plugin|lint\/style\/noRestrictedImports),.*planted-(\d+)/gm);
  const refused = new Set([...errors].map(([, index]) => Number(index)));
  expect(PLANTS.filter(({ isAllowed }, index) => isAllowed === refused.has(index))).toEqual([]);
  expect(status).toBe(1);
});
