import { createReadStream, fstatSync } from "node:fs";
import { readFile as readBytes, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { renderText } from "../adapters/terminal/render.js";
import type { Line } from "../chat/reply.js";
import { sentences } from "../chat/reply.js";
import { leavesOutMedia, writeExport } from "../commands/export/exporters.js";
import { checkFileSize } from "../commands/import/source.js";
import { createKeeper } from "../commands/media.js";
import { LIMITS } from "../core/limits.js";
import { present } from "../core/lists.js";
import { OperatorError } from "../core/operator-error.js";
import { Refusal } from "../core/refusal.js";
import { excerpt } from "../core/text.js";
import { isStreamedExport } from "../formats/ebbing-json/streamed.js";
import type { ExportFormat } from "../formats/export.js";
import { readEncoding } from "../formats/import/encodings.js";
import { readScale } from "../formats/import/file-marks.js";
import { readFile } from "../formats/import/read.js";
import type { ReadContext } from "../formats/import/reading.js";
import { Ambiguity, chosenMappings, type FileReading, readContextOf } from "../formats/import/reading.js";
import { at } from "../formats/json.js";
import { translatorFor } from "../language/languages.js";
import { english } from "../language/translator.js";
import { makePrivate } from "../operations/private-files.js";
import type { KeyStyle } from "../parsing/key-styles.js";
import type { StudentContext } from "../study/core/context.js";
import { importBundles, rehearseImport } from "../study/import/apply.js";
import type { DateOrder, FileAnswers } from "../study/import/pending.js";
import { withRememberedMappings } from "../study/import/pending.js";
import { adviceFor } from "../study/today/advice.js";
import { mappingLines } from "../views/import/columns.js";
import { badRowLines, differenceLines, outcomeWords, readingLines } from "../views/import/summary.js";
import { type App, contextOf } from "./app.js";
import { adviceOn, columnFlag, readColumnFlag } from "./column-flag.js";

export interface ImportFlags {
  dryRun?: boolean;
  skipBad?: boolean;
  known?: boolean;
  dates?: DateOrder;
  outOf?: string;
  columns?: string;
  encoding?: string;
  keys?: KeyStyle;
  as?: FileAnswers["listAs"];
  replace?: boolean;
}

type NamedReading = FileReading & { path: string; isLarge: boolean };

const MOST_BAD_ROWS = 50;
/** A smaller file is done before a progress line could be read. */
const LARGE_FILE_BYTES = 250_000;

const print = (stream: NodeJS.WriteStream, lines: Line[]): unknown => stream.write(`${renderText({ lines }, false)}\n`);

async function readOne(
  context: StudentContext,
  path: string,
  answers: FileAnswers & Pick<ReadContext, "keepMedia">,
): Promise<NamedReading> {
  try {
    const { size } = await stat(path);
    const isLarge = size > LARGE_FILE_BYTES;
    const opening = size > LIMITS.fileBytes ? await buffer(createReadStream(path, { end: 100 })) : undefined;
    if (!opening || !isStreamedExport(opening)) checkFileSize({ name: path, size });
    const bytes = await readBytes(path);
    if (isLarge) console.error(`Reading ${path}…`);
    const onProgress = (rows: number): void => console.error(`  ${rows.toLocaleString("en")} rows read`);
    return { ...(await readFile(bytes, { ...readContextOf(context), ...answers, onProgress })), path, isLarge };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const advice = error instanceof Ambiguity ? ` ${adviceOn(error.question)}` : "";
    if (error instanceof Refusal) throw new OperatorError(`${path}: ${english.textOf(error.reason)}${advice}`);
    if (code?.startsWith("E") && !code.startsWith("ERR_"))
      throw new OperatorError(`Cannot read ${path}: ${code === "ENOENT" ? "there is no such file" : message}.`);
    throw error;
  }
}

function answersOf({ dates, outOf, columns, encoding, keys, as }: ImportFlags): FileAnswers {
  return {
    dates,
    keys,
    listAs: as,
    outOf: outOf === undefined ? undefined : at("--out-of", () => readScale(outOf)),
    encoding: encoding === undefined ? undefined : at("--encoding", () => readEncoding(encoding)),
    namedColumns: columns === undefined ? undefined : readColumnFlag(columns),
  };
}

/** Skipping is advised only for a few rows. Where most are bad, the rest are likely to be misread too. */
function checkRows(readings: NamedReading[], skipsBad: boolean): void {
  for (const { path, rows, tables = [], bundle, keyDoubt } of readings) {
    if (!rows?.bad.length) continue;
    print(process.stderr, [
      [`${path}:`],
      ...badRowLines(rows.bad, skipsBad ? Infinity : MOST_BAD_ROWS, english),
      ...mappingLines(tables, english, true),
      ...(keyDoubt?.answers ?? []).map(([style, answer]) => [
        `If “${excerpt(keyDoubt?.prompt ?? "")}” has the answer “${excerpt(answer)}”, add --keys ${style}.`,
      ]),
    ]);
    const advice = tables[0] ? ` If I have a column wrong, change this: ${columnFlag(tables[0])}` : "";
    if (bundle.topics.length === 0)
      throw new OperatorError(`Nothing was imported, as no row of ${path} can be read.${advice}`);
    if (!skipsBad && rows.bad.length > rows.storedCount + rows.repeatedCount)
      throw new OperatorError(`Nothing was imported, as most rows of ${path} cannot be read.${advice}`);
  }
  const badCount = readings.reduce((sum, { rows }) => sum + (rows?.bad.length ?? 0), 0);
  if (badCount === 0 || skipsBad) return;
  const rows = badCount === 1 ? "1 bad row" : `${badCount.toLocaleString("en")} bad rows`;
  throw new OperatorError(`Nothing was imported. Mend ${rows}, or go on without with --skip-bad.`);
}

export async function importFiles(app: App, user: string, paths: string[], flags: ImportFlags): Promise<void> {
  const context = contextOf(app, user);
  const { dryRun, skipBad = false, known, replace, columns } = flags;
  const answers = columns ? answersOf(flags) : withRememberedMappings(context, answersOf(flags));
  const readings = [];
  const keepMedia = createKeeper(context, app.config.operator, dryRun);
  for (const path of paths) readings.push(await readOne(context, path, { ...answers, keepMedia }));
  const mappings = Object.assign({}, ...readings.map(chosenMappings));
  if (columns && Object.keys(mappings).length === 0) {
    const headings = readings
      .flatMap(({ tables = [] }) => tables)
      .flatMap((table) => table.columns.map(({ heading }) => heading));
    throw new OperatorError(
      `--columns names no column that is there. The headings are: ${headings.filter(Boolean).join(", ") || "none"}.`,
    );
  }
  checkRows(readings, skipBad);

  if (readings.some(({ isLarge }) => isLarge)) console.error(dryRun ? "Checking…" : "Storing…");
  const bundles = readings.map(({ bundle }) => bundle);
  const store = dryRun ? rehearseImport : importBundles;
  const imported = store(context, bundles, { areKnown: known, replaces: replace, mappings });
  const ruleSet = readings.find((reading) => reading.ruleSet && reading.ruleSet !== context.student.ruleSet)?.ruleSet;
  const { limit } = adviceFor(context);
  const undo = dryRun ? "" : "send /undo in the chat, and ";
  const isEncodingGuessed = readings.some(({ encoding }) => encoding) && !flags.encoding;
  print(
    process.stdout,
    present([
      ...readings.flatMap((reading) => readingLines(reading, context.today, english, true)),
      isEncodingGuessed && [`If that is misspelt, ${undo}add a flag such as --encoding windows-1250.`],
      ...differenceLines(imported, context.today, english).map((text) =>
        sentences(text, ["To keep only the new, run this again with --replace."]),
      ),
      [`${outcomeWords(imported, !dryRun, english)}${dryRun ? " Nothing was stored." : ""}`],
      ruleSet && [`To go on under that file's own rules, send this in the chat: /settings rules ${ruleSet}`],
      limit > context.student.dailyLimit && [
        `Your daily limit is too low for that many topics. In the chat: /settings limit ${limit}`,
      ],
    ]),
  );
}

export async function exportTo(app: App, user: string, format: ExportFormat): Promise<void> {
  const context = contextOf(app, user);
  // An empty file for a mistyped id would pass for the answer to a student's request.
  if (context.student.id === 0 && user.startsWith(`${context.caller.platform}:`))
    throw new OperatorError(`This database holds nothing about ${user}. They can see their id with /privacy.`);
  const text = await writeExport(context, format, user, translatorFor(context.student.language));
  // The shell made the file that the export is sent to, with its own rights.
  if (fstatSync(process.stdout.fd).isFile()) makePrivate("/dev/stdout");
  await pipeline(text, process.stdout, { end: false });
  if (leavesOutMedia(context, format))
    console.error(english.text(format === "json" ? "export.withoutCourseMedia" : "export.withoutMedia"));
}
