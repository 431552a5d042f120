import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { ENGLISH } from "../../src/language/english.js";
import { scratchFolder } from "../support/cleanup.js";
import { allElements, KIND, parseMessage } from "../support/icu.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const CATALOGUES = join(ROOT, "src", "language", "en");

/** The codes of the messages that `isWrong` holds for. */
const codesWhere = (isWrong: (source: string, code: string) => boolean) =>
  Object.entries(ENGLISH).flatMap(([code, source]) => (isWrong(source, code) ? code : []));

test("every message is ICU, with no tag but <b> and <cmd>", () => {
  const isBroken = (source: string) => {
    try {
      return allElements(parseMessage(source)).some(
        ({ type, value }) => type === KIND.tag && !["b", "cmd"].includes(value),
      );
    } catch {
      return true;
    }
  };
  expect(codesWhere(isBroken)).toEqual([]);
});

test("no apostrophe turns an argument, a tag or a count into plain text", () => {
  const skeleton = (source: string) =>
    allElements(parseMessage(source))
      .flatMap(({ type }) => (type === KIND.literal ? [] : type))
      .join();
  // A curly apostrophe escapes nothing, so with those the parser finds all that the writer meant.
  const losesSomething = (source: string) => skeleton(source) !== skeleton(source.replaceAll("'", "’"));
  expect(["l'{name}", "'<b>a</b>", "{name}'s day"].map(losesSomething)).toEqual([true, true, false]);
  expect(codesWhere(losesSomething)).toEqual([]);
});

test("every code is defined in one file, and every file is in the catalogue", async () => {
  const files = await Promise.all(readdirSync(CATALOGUES).map((name) => import(join(CATALOGUES, name))));
  const codes = files.flatMap((file) => Object.values(file).flatMap(Object.keys));
  expect(codes.filter((code, index) => codes.indexOf(code) !== index || !(code in ENGLISH))).toEqual([]);
  expect(codes).toHaveLength(Object.keys(ENGLISH).length);
});

test("every code is used", () => {
  const source = readdirSync(join(ROOT, "src"), { recursive: true })
    .map((path) => join(ROOT, "src", path))
    .filter((path) => path.endsWith(".ts") && !path.startsWith(join(CATALOGUES, "/")))
    .map((path) => readFileSync(path, "utf8").replace(/^\s*(\/\/|\/\*|\*).*$/gm, ""))
    .join("\n");
  expect(codesWhere((_, code) => !source.includes(`"${code}"`))).toEqual([]);
});

test("the compiler rejects a wrong code, a missing or misnamed argument, and a wrong type", () => {
  const folder = scratchFolder();
  const from = (path: string) => JSON.stringify(join(ROOT, "src", path));
  const right = [
    `import { message } from ${from("core/message.js")};`,
    `import { english as t } from ${from("language/translator.js")};`,
    't("common.topicCount", { count: 1 }); message("common.topicCount", { count: 1 });',
  ];
  const wrong = ["t", "t.text", "message"].flatMap((call) => [
    `${call}("common.noSuchCode");`,
    `${call}("common.topicCount");`,
    `${call}("common.topicCount", { total: 1 });`,
    `${call}("common.topicCount", { count: "one" });`,
  ]);
  writeFileSync(join(folder, "calls.mts"), [...right, ...wrong].join("\n"));
  const compilerOptions = {
    noEmit: true,
    rootDir: parse(folder).root,
    typeRoots: [join(ROOT, "node_modules", "@types")],
  };
  const config = { extends: join(ROOT, "tsconfig.json"), compilerOptions, include: ["calls.mts"] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));

  const tsc = join(ROOT, "node_modules", "typescript", "bin", "tsc");
  const { stdout } = spawnSync(process.execPath, [tsc, "--pretty", "false"], { cwd: folder, encoding: "utf8" });
  const rejected = [...stdout.matchAll(/^calls\.mts\((\d+),/gm)].map(
    ([, line]) => [...right, ...wrong][Number(line) - 1],
  );
  expect(rejected, stdout).toEqual(wrong);
});
