import { LIMITS, tooLargeRefusal, unpacksTooLargeRefusal } from "../../core/limits.js";
import type { Code, Message } from "../../core/message.js";
import { encodeMessage, message } from "../../core/message.js";
import { Refusal, refusal } from "../../core/refusal.js";
import { identifyByFront } from "../../parsing/cards.js";
import { mayHoldScore } from "../../parsing/marks.js";
import { readPrompt, readQuestion } from "../../parsing/questions.js";
import { isStreamedExport, readStreamedExport } from "../ebbing-json/streamed.js";
import { gunzip, isGzip, isZip, unzip } from "./archives.js";
import { incomingCard, placeOfDeck } from "./cards.js";
import { type Collector, createCollector } from "./collector.js";
import type { Content, Document, FileCard, Grid, Reader } from "./document.js";
import { keepFileMedia } from "./file-media.js";
import { hasTwoSides } from "./names-check.js";
import { readOutline } from "./outline.js";
import { raiseHeadings } from "./plain-headings.js";
import type { PlacedQuestion } from "./questions/file-question.js";
import { createKeyReader } from "./questions/keys.js";
import type { FileReading, ListedRow, ReadContext, TableLayout } from "./reading.js";
import { allOf } from "./reading.js";
import { layoutOf, tablesIn } from "./table/layout.js";
import { readTable } from "./table/table.js";
import { binaryRefusal, checkNotOtherFormat, unknownZipRefusal, wrongKindRefusal } from "./unknown.js";

/** Tells a file's kind from its content, and reads it. Whatever is wrong with it is a Refusal. */
export async function readFile(bytes: Uint8Array, context: ReadContext): Promise<FileReading> {
  const { content, encoding } = await open(bytes, context);
  const reading = "bundle" in content ? content : interpret(content, context);
  const { bundle, rows, media = [] } = reading;
  const kept = await keepFileMedia(
    media.map((own, index) => [String(index), () => own]),
    context,
    "export",
  );
  for (const index of media.keys()) kept.tagOf(String(index));
  if (bundle.topics.length === 0 && !rows?.bad.length && !bundle.settings) throw emptyRefusal(rows?.skipped ?? []);
  return { mediaLosses: kept.listLosses(), ...reading, media: undefined, encoding };
}

/** How the file's tables would be read, whether or not that would work. */
export async function readLayouts(bytes: Uint8Array, context: ReadContext): Promise<TableLayout[]> {
  return tablesIn(await readGrids(bytes, context), context).tables.map(layoutOf);
}

/** The file's cells, for a reader that is not after one student's topics. */
export async function readGrids(bytes: Uint8Array, context: ReadContext): Promise<Grid[]> {
  const { content } = await open(bytes, context);
  return "bundle" in content ? [] : (content.grids ?? []);
}

async function open(bytes: Uint8Array, context: ReadContext): Promise<{ content: Content; encoding?: string }> {
  // Their libraries are large, and the bot's own process seldom needs them.
  const { BINARY_READERS, TEXT_READERS, ZIP_READERS, ZIP_ENTRIES_READ } = await import("./readers/registry.js");
  async function readWith<Source>(readers: readonly Reader<Source>[], source: Source): Promise<Content | undefined> {
    for (const { claims, read } of readers) {
      const content = claims(source, context) ? await read(source, context) : undefined;
      if (content) return content;
    }
    return undefined;
  }

  if (isZip(bytes)) {
    const entries = unzip(bytes, ZIP_ENTRIES_READ);
    const reader = ZIP_READERS.find(({ claims }) => claims(entries, context));
    if (reader && bytes.length > (reader.mostBytes ?? LIMITS.fileBytes)) throw tooLargeRefusal();
    const content = await reader?.read(entries, context);
    if (!content) throw unknownZipRefusal(entries);
    return { content };
  }
  const binary = await readWith(BINARY_READERS, bytes);
  if (binary) return { content: binary };

  const unpacked = isGzip(bytes) ? gunzip(bytes) : bytes;
  const streamed =
    unpacked.length > LIMITS.fileBytes && isStreamedExport(unpacked) && readStreamedExport(unpacked, context);
  if (streamed) return { content: streamed };
  const { text, encoding } = await textOf(unpacked, context);
  const content = await readWith(TEXT_READERS, text);
  if (!content) throw wrongKindRefusal(message("file.isProse"));
  return { content, encoding };
}

async function textOf(bytes: Uint8Array, context: ReadContext): Promise<{ text: string; encoding?: string }> {
  const isOurs = /"format":\s*"ebbing(-course)?"/.test(
    Buffer.from(bytes.subarray(0, 400)).toString().replaceAll("\0", ""),
  );
  if (bytes.length > (isOurs ? LIMITS.unpackedBytes : LIMITS.fileBytes))
    throw isOurs ? unpacksTooLargeRefusal() : tooLargeRefusal();
  const { decodeText } = await import("../text.js");
  const decoded = decodeText(bytes, context.encoding ?? (bytes.length > LIMITS.fileBytes ? "utf-8" : undefined));
  // DOS ended a text with Ctrl+Z, and some programs pad one with zeros.
  const text = decoded.text.replace(/\r\n?/g, "\n").replace(/\ufeff|(?<![\0\cZ])[\0\cZ]+$/g, "");
  if (/[^\P{Cc}\t\n\v\f\x80-\x9f]/u.test(text)) throw await binaryRefusal(bytes);
  checkNotOtherFormat(text);
  const isUnicode = /^(ascii|utf)/.test(decoded.encoding) && !text.includes("\ufffd");
  return { text: withoutFence(text), encoding: isUnicode ? undefined : decoded.encoding };
}

/** Text copied from a chat often comes as one block of code. Blank lines take the fence's place, to keep row numbers. */
function withoutFence(text: string): string {
  return /^\s*```/.test(text) ? text.replace(/^```\w*$/gm, "") : text;
}

function interpret(
  { grids = [], outline = [], cards = [], questions = [], skipped = [], lostEquationCount, mediaLosses }: Document,
  context: ReadContext,
): FileReading {
  const collector = createCollector(context);
  const { tables, unread } = tablesIn(grids, context);
  for (const row of [...skipped, ...unread]) collector.skip(row);
  const raised = outline.some(({ text }, index) => index < 50 && mayHoldScore(text))
    ? undefined
    : raiseHeadings(outline, context);
  const kinds = [
    ...tables.map((table) => readTable(table, collector, context)),
    ...(outline.length > 0 ? [readOutline(raised ?? outline, collector, context)] : []),
    ...(cards.length > 0 ? [collectCards(cards, collector)] : []),
    ...(questions.length > 0 ? [collectQuestions(questions, collector, context)] : []),
  ];
  if (kinds.length === 0) throw emptyRefusal(skipped);
  const first = outline.slice(0, 50);
  const list =
    first.length > 0
      ? {
          hasTwoSides: 2 * first.filter(({ text }) => hasTwoSides(text)).length > first.length,
          hasPlainHeadings: raised !== undefined,
        }
      : undefined;
  const distinct = new Map(kinds.map((kind) => [encodeMessage(kind), kind]));
  return {
    ...collector.finish(allOf([...distinct.values()])),
    tables: tables.map(layoutOf),
    lostEquationCount,
    mediaLosses,
    list,
  };
}

/** Where everything was left out, the refusal says why. */
function emptyRefusal(skipped: readonly ListedRow[]): Refusal {
  const withCause = (code: Code): ListedRow[] => skipped.filter(({ cause }) => cause.code === code);
  const count = withCause("file.skipped.media").length;
  const [other] = [...withCause("file.skipped.equation"), ...withCause("file.skipped.unmarkable")];
  if (count > 0) return refusal("import.needMedia", { count });
  return new Refusal(other ? message("file.placeAndCause", other) : message("file.noTopics"));
}

function collectCards(rows: FileCard[][], collector: Collector): Message {
  for (const cards of rows) {
    const [first] = cards;
    if (!first) continue;
    const read = first.mayBePrompt ? readPrompt : readQuestion;
    collector.row(first.place, () => {
      const incoming = cards.map(
        ({ deck, front, back, identity, entries = [], isSuspended: isArchived = false }, index) => {
          const known = identity ?? identifyByFront(read(first.front, first.back), index);
          return { ...incomingCard(placeOfDeck(deck), read(front, back), known), entries, isArchived };
        },
      );
      for (const card of incoming) collector.card(card);
    });
  }
  return message("import.kind.cards");
}

/** Reads a bank's questions into `collector`, and returns what kind they were. */
function collectQuestions(questions: readonly PlacedQuestion[], collector: Collector, { keys }: ReadContext): Message {
  const read = createKeyReader(questions, keys);
  for (const written of questions) {
    const { place, path } = written;
    collector.row(place, () => {
      if (path.name) collector.question(path, read(written));
      else collector.card(incomingCard(path, read(written)));
    });
  }
  return message(questions.some(({ path }) => path.name) ? "import.kind.questions" : "import.kind.cards");
}
