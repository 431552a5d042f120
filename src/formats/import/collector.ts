import { checkTopicCount } from "../../core/limits.js";
import { getOrAdd } from "../../core/lists.js";
import type { Message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { formatCardKey } from "../../parsing/cards.js";
import { nameKey, pathKey, type TopicPath } from "../../parsing/names.js";
import type { Question } from "../../parsing/questions.js";
import { hasMeanings, joinMeanings, readSide } from "../../parsing/questions.js";
import type { IncomingEntry, IncomingTopic } from "../../study/import/bundle.js";
import type { FileReading, KeyDoubt, ListedRow, ReadContext, RowAccount } from "./reading.js";
import { DoubtfulKey, LeftOut } from "./reading.js";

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
  question: (path: TopicPath, question: Question) => void;
  card: (card: IncomingTopic) => void;
  finish: (kind: Message) => FileReading;
}

const ROWS_PER_REPORT = 20_000;

export function createCollector({ onProgress }: Pick<ReadContext, "onProgress">): Collector {
  const topics: IncomingTopic[] = [];
  const byName = new Map<string, IncomingTopic[]>();
  const byPath = new Map<string, IncomingTopic>();
  const bySpelling = new Map<string, IncomingTopic>();
  const cards = new Map<string, IncomingTopic>();
  const questionKeys = new Map<IncomingTopic, Set<string>>();
  const rows: RowAccount = { storedCount: 0, headingCount: 0, repeatedCount: 0, excusedCount: 0, bad: [], skipped: [] };
  let additionCount = 0;
  let rowCount = 0;
  let keyDoubt: KeyDoubt | undefined;

  /** A row that gives no place is taken for its one namesake. */
  function findOrAdd(path: TopicPath): IncomingTopic {
    const namesakes = getOrAdd(byName, nameKey(path.name), (): IncomingTopic[] => []);
    const found =
      byPath.get(pathKey(path)) ??
      (!path.subject && !path.section && namesakes.length === 1 ? namesakes[0] : undefined);
    if (found) return found;
    const added = { ...path, entries: [] };
    additionCount++;
    topics.push(added);
    namesakes.push(added);

    byPath.set(pathKey(path), added);
    return added;
  }

  function topic(path: TopicPath): IncomingTopic {
    return getOrAdd(bySpelling, `${path.subject}\n${path.section}\n${path.name}`, () => findOrAdd(path));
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
        rows[error instanceof LeftOut ? "skipped" : "bad"].push({ place, cause: error.reason });
        if (error instanceof DoubtfulKey) keyDoubt ??= error.doubt;
      }
      checkTopicCount(topics.length);
      if (++rowCount % ROWS_PER_REPORT === 0) onProgress?.(rowCount);
    },
    question: (path, question) => {
      const owner = topic(path);
      const key = JSON.stringify([question.prompt, question.answer, question.wrongChoices.toSorted()]);
      const keys = questionKeys.get(owner) ?? new Set();
      if (keys.has(key)) return;
      questionKeys.set(owner, keys.add(key));
      owner.questions ??= [];
      owner.questions.push(question);
      additionCount++;
    },
    card: (card) => {
      const [question] = card.questions ?? [];
      // Two questions may have the same prompt and choices, and differ in their answers.
      const answer = question?.wrongChoices.length ? question.answer : "";
      const key = pathKey({ ...card, name: "" }) + formatCardKey(card) + answer;
      const [alike] = cards.get(key)?.questions ?? [];
      if (alike && question) {
        if (hasMeanings(alike.answer, question.answer)) return;
        // A word with two meanings is one card.
        alike.answer = readSide(joinMeanings(alike.answer, question.answer)) ?? "";
      } else {
        topics.push(card);
        cards.set(key, card);
      }
      additionCount++;
    },
    finish: (kind) => ({ kind, bundle: { topics, correctsWording: true }, rows, keyDoubt }),
  };
}
