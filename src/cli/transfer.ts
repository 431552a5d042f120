import { readFile as readBytes, stat } from "node:fs/promises";
import { renderText } from "../adapters/terminal/render.js";
import type { Line } from "../chat/reply.js";
import { EXPORTERS } from "../commands/export/exporters.js";
import { checkFileSize } from "../commands/import/source.js";
import { OperatorError } from "../core/operator-error.js";
import { Refusal } from "../core/refusal.js";
import type { ExportFormat } from "../formats/export.js";
import { readScale } from "../formats/import/file-marks.js";
import { readFile } from "../formats/import/read.js";
import { Ambiguity, type FileReading, readContextOf } from "../formats/import/reading.js";
import { at } from "../formats/json.js";
import { english } from "../language/translator.js";
import { importBundles, rehearseImport } from "../study/import/apply.js";
import type { DateOrder, FileAnswers } from "../study/import/pending.js";
import { contextFor, type StudentContext } from "../study/student/context.js";
import { adviceFor } from "../study/today/advice.js";
import { badRowLines, outcomeWords, readingLines } from "../views/import/summary.js";
import { type App, callerNamed } from "./app.js";

export interface ImportFlags {
  dryRun?: boolean;
  skipBad?: boolean;
  known?: boolean;
  dates?: DateOrder;
  outOf?: string;
}

const MOST_BAD_ROWS = 50;
/** A smaller file is done before a progress line could be read. */
const LARGE_FILE_BYTES = 250_000;

const print = (stream: NodeJS.WriteStream, lines: Line[]): unknown => stream.write(`${renderText({ lines }, false)}\n`);

async function readOne(
  context: StudentContext,
  path: string,
  answers: FileAnswers,
): Promise<FileReading & { path: string; isLarge: boolean }> {
  try {
    const { size } = await stat(path);
    const isLarge = size > LARGE_FILE_BYTES;
    checkFileSize({ name: path, size });
    const bytes = await readBytes(path);
    if (isLarge) console.error(`Reading ${path}…`);
    const onProgress = (rows: number): void => console.error(`  ${rows.toLocaleString("en")} rows read`);
    return { ...(await readFile(bytes, { ...readContextOf(context), ...answers, onProgress })), path, isLarge };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (error instanceof Ambiguity)
      throw new OperatorError(
        `${path}: ${english.textOf(error.reason)} Say which with ${error.question.about === "dates" ? "--dates dmy or --dates mdy" : "--out-of N"}.`,
      );
    if (error instanceof Refusal) throw new OperatorError(`${path}: ${english.textOf(error.reason)}`);
    if (code?.startsWith("E") && !code.startsWith("ERR_"))
      throw new OperatorError(`Cannot read ${path}: ${code === "ENOENT" ? "there is no such file" : message}.`);
    throw error;
  }
}

export async function importFiles({ services }: App, user: string, paths: string[], flags: ImportFlags): Promise<void> {
  const context = contextFor(services, callerNamed(user));
  const { dryRun, skipBad, known, dates, outOf } = flags;
  const answers = { dates, outOf: outOf === undefined ? undefined : at("--out-of", () => readScale(outOf)) };
  const readings = [];
  for (const path of paths) readings.push(await readOne(context, path, answers));

  const badCount = readings.reduce((sum, { badRows }) => sum + badRows.length, 0);
  for (const reading of readings.filter(({ badRows }) => badRows.length > 0)) {
    print(process.stderr, [[`${reading.path}:`], ...badRowLines(reading, MOST_BAD_ROWS, english)]);
  }
  if (badCount > 0 && !skipBad) {
    const rows = badCount === 1 ? "1 bad row" : `${badCount.toLocaleString("en")} bad rows`;
    throw new OperatorError(`Nothing was imported. Mend ${rows}, or go on without with --skip-bad.`);
  }

  if (readings.some(({ isLarge }) => isLarge)) console.error(dryRun ? "Checking…" : "Storing…");
  const bundles = readings.map(({ bundle }) => bundle);
  const imported = dryRun ? rehearseImport(context, bundles) : importBundles(context, bundles, { areKnown: known });
  const ruleSet = readings.find((reading) => reading.ruleSet && reading.ruleSet !== context.student.ruleSet)?.ruleSet;
  const { limit } = adviceFor(context);
  print(process.stdout, [
    ...readings.flatMap((reading) => readingLines(reading, context.today, english)),
    [`${outcomeWords(imported, !dryRun, english)}${dryRun ? " Nothing was stored." : ""}`],
    ...(ruleSet ? [[`To go on under that file's own rules, send this in the chat: /settings rules ${ruleSet}`]] : []),
    ...(limit > context.student.dailyLimit
      ? [[`Your daily limit is too low for that many topics. In the chat: /settings limit ${limit}`]]
      : []),
  ]);
}

export async function exportTo({ services }: App, user: string, format: ExportFormat): Promise<void> {
  process.stdout.write(await EXPORTERS[format](contextFor(services, callerNamed(user)), user, english));
}
