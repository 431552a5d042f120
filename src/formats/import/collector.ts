import { checkTopicCount, LIMITS } from "../../core/limits.js";
import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { clip } from "../../core/text.js";
import { nameKey, pathKey, readNote, type TopicPath } from "../../parsing/names.js";
import type { IncomingEntry, IncomingTopic } from "../../study/import/bundle.js";
import type { FileReading, ListedRow, ReadContext, RowAccount } from "./reading.js";

/** Gathers a file's rows into topics, and keeps the cause of each row that fails. */
export interface Collector {
  /** `read` must refuse before it calls `topic`, so that a bad row leaves nothing behind. */
  row: (place: Message, read: () => void) => void;
  skip: (row: ListedRow) => void;
  /** The row has a word such as "absent" for a mark. */
  noteExcused: () => void;
  noteHeadings: (count: number) => void;
  mark: (path: TopicPath, entry: IncomingEntry) => void;
  topic: (path: TopicPath) => IncomingTopic;
  card: (place: Omit<TopicPath, "name">, question: string, answer: string, progress?: IncomingEntry) => void;
  finish: (kind: Message) => FileReading;
}

const ROWS_PER_REPORT = 20_000;

export function createCollector({ onProgress }: ReadContext): Collector {
  const topics: IncomingTopic[] = [];
  const byName = new Map<string, IncomingTopic[]>();
  const byPath = new Map<string, IncomingTopic>();
  const bySpelling = new Map<string, IncomingTopic>();
  const rows: RowAccount = { storedCount: 0, headingCount: 0, repeatedCount: 0, excusedCount: 0, bad: [], skipped: [] };
  let additionCount = 0;
  let rowCount = 0;

  /** A row that gives no place is taken for its one namesake. */
  function findOrAdd(path: TopicPath): IncomingTopic {
    const namesakes = byName.get(nameKey(path.name)) ?? [];
    const found =
      byPath.get(pathKey(path)) ??
      (!path.subject && !path.section && namesakes.length === 1 ? namesakes[0] : undefined);
    if (found) return found;
    const added = { ...path, entries: [] };
    additionCount++;
    topics.push(added);
    namesakes.push(added);
    byName.set(nameKey(path.name), namesakes);
    byPath.set(pathKey(path), added);
    return added;
  }

  function topic(path: TopicPath): IncomingTopic {
    const spelling = `${path.subject}\n${path.section}\n${path.name}`;
    const found = bySpelling.get(spelling) ?? findOrAdd(path);
    bySpelling.set(spelling, found);
    return found;
  }

  return {
    topic,
    mark: (path, entry) => {
      topic(path).entries.push(entry);
      additionCount++;
    },
    skip: (row) => rows.skipped.push(row),
    noteExcused: () => rows.excusedCount++,
    noteHeadings: (count) => {
      rows.headingCount += count;
    },
    row: (place, read) => {
      const before = additionCount;
      try {
        read();
        rows[additionCount > before ? "storedCount" : "repeatedCount"]++;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        rows.bad.push({ place, cause: error.reason });
      }
      checkTopicCount(topics.length);
      if (++rowCount % ROWS_PER_REPORT === 0) onProgress?.(rowCount);
    },
    card: (place, front, back, progress) => {
      const [prompt, answer] = [readNote(front), readNote(back)];
      if (!prompt || !answer) throw new Refusal(message(prompt ? "file.row.noAnswer" : "file.row.noQuestion"));
      const card = topic({ ...place, name: clip(prompt, LIMITS.nameLength) });
      if (card.answer !== answer) additionCount++;
      if (progress) card.entries = [progress];
      // A word with two meanings is one card.
      Object.assign(card, {
        prompt,
        answer: card.answer && card.answer !== answer ? readNote(`${card.answer}; ${answer}`) : answer,
      });
    },
    finish: (kind) => ({ kind, bundle: { topics }, rows }),
  };
}
