import { LIMITS, tooLargeRefusal } from "../../core/limits.js";
import type { Message } from "../../core/message.js";
import { encodeMessage, message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { excerpt } from "../../core/text.js";
import { readOwnExport } from "../ebbing-json/read.js";
import { readFluent } from "../fluent.js";
import { parseJson } from "../json.js";
import { readRetentionData, readSessionHistory, readTopicStats } from "../tracker.js";
import { decodeText, gunzip, isGzip, isZip, wrongKindRefusal } from "./bytes.js";
import { type Collector, createCollector } from "./collector.js";
import { headless, tableIn, tableInText } from "./delimited.js";
import { readList } from "./list.js";
import { Ambiguity, allOf, type FileReading, type ReadContext } from "./reading.js";
import type { Table } from "./rows.js";
import { readTable } from "./table.js";

/** Tells a file's kind from its content, and reads it. Whatever is wrong with it is a Refusal. */
export async function readFile(bytes: Uint8Array, context: ReadContext): Promise<FileReading> {
  const reading = isZip(bytes) ? await readWorkbook(bytes, context) : await readText(bytes, context);
  const { bundle, badRows } = reading;
  if (bundle.topics.length === 0 && badRows.length === 0 && !bundle.settings)
    throw new Refusal(message("file.noTopics"));
  return reading;
}

async function readText(bytes: Uint8Array, context: ReadContext): Promise<FileReading> {
  const text = withoutFence(await decodeText(isGzip(bytes) ? gunzip(bytes) : bytes));
  const isOurs = /"format":\s*"ebbing"/.test(text.slice(0, 200));
  if (!isOurs && Math.max(bytes.length, text.length) > LIMITS.fileBytes) throw tooLargeRefusal();
  if (/^\s*(\{\s*(["'“}]|\w+\s*:|$)|\[\s*[{"[])|\n\s*"\w+": *[{["]/.test(text.slice(0, 1_000)))
    return readJson(parseJson(text, "file"), context);
  const collector = createCollector(context);
  const table = tableInText(text);
  return collector.finish(table ? readTable(table, collector, context) : readList(text, collector, context));
}

/** Text copied from a chat often comes as a block of code. Blank lines take the fence's place, to keep row numbers. */
function withoutFence(text: string): string {
  return text.replace(/^```\w*$/gm, "");
}

function readJson(json: unknown, context: ReadContext): FileReading {
  const { format, items, sessions, topics, settings, $schema } = Object(json);
  if (format === "ebbing") return readOwnExport(json, context);
  if (items) return readFluent(json, context);
  if (sessions) return readSessionHistory(json, context);
  if (topics && !Array.isArray(topics)) {
    const hasStats = Object.values(topics).some(
      (topic) => "last_practiced" in Object(topic) || "accuracy" in Object(topic),
    );
    const isStats =
      /topic-stats/.test(String($schema)) || (hasStats && !settings && !/retention-data/.test(String($schema)));
    return isStats ? readTopicStats(json, context) : readRetentionData(json, context);
  }
  throw wrongKindRefusal(message("file.unknownJson"));
}

/** Every sheet that has a header is read. If none has, the first with anything in it is. */
async function readWorkbook(bytes: Uint8Array, context: ReadContext): Promise<FileReading> {
  if (bytes.length > LIMITS.fileBytes) throw tooLargeRefusal();
  const { readSheets } = await import("./workbook.js");
  const sheets = (await readSheets(bytes)).filter(({ rows }) => rows.length > 0);
  const tables = sheets.flatMap(({ name, rows }) => {
    const table = tableIn(rows);
    return table ? { ...table, sheet: name } : [];
  });
  const collector = createCollector(context);
  if (tables.length > 0) {
    const kinds = tables.map((table) =>
      tables.length > 1
        ? readSheet(table, collector, context)
        : readTable({ ...table, sheet: undefined }, collector, context),
    );
    const distinct = new Map(kinds.map((kind) => [encodeMessage(kind), kind]));
    const reading = collector.finish(allOf([...distinct.values()]));
    return sheets.length > 1 ? { ...reading, sheets: tables.map(({ sheet }) => sheet) } : reading;
  }
  const rows = sheets[0]?.rows ?? [];
  const isList = rows.every((row) => row.filter(Boolean).length <= 1);
  const lines = (): string => rows.map((row) => row.join("\t").replaceAll("\n", " ").trimEnd()).join("\n");
  return collector.finish(
    isList ? readList(lines(), collector, context) : readTable(headless(rows), collector, context),
  );
}

/** Names the sheet in any refusal. */
function readSheet(table: Table, collector: Collector, context: ReadContext): Message {
  const kind = attempt(() => readTable(table, collector, context));
  if (!(kind instanceof Refusal)) return kind;
  const place = message("file.place.sheet", { sheet: excerpt(table.sheet ?? "") });
  const reason = message("file.placeAndCause", { place, cause: kind.reason });
  if (!(kind instanceof Ambiguity)) throw new Refusal(reason);
  const isScale = kind.question.about === "scale";
  throw new Ambiguity(isScale ? message("file.mark.scaleOfEverySheet", { question: reason }) : reason, kind.question);
}
