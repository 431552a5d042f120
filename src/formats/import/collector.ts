import { checkTopicCount, LIMITS } from "../../core/limits.js";
import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { clip } from "../../core/text.js";
import { nameKey, pathKey, readNote, type TopicPath } from "../../parsing/names.js";
import type { IncomingTopic } from "../../study/import/bundle.js";
import type { BadRow, FileReading, ReadContext } from "./reading.js";

/** Gathers a file's rows into topics, and keeps the cause of each row that fails. */
export interface Collector {
  /** `read` must refuse before it calls `topic`, so that a bad row leaves nothing behind. */
  row: (place: Message, read: () => void) => void;
  topic: (path: TopicPath) => IncomingTopic;
  card: (place: Omit<TopicPath, "name">, question: string, answer: string) => void;
  finish: (kind: Message) => FileReading;
}

const ROWS_PER_REPORT = 20_000;

export function createCollector({ onProgress }: ReadContext): Collector {
  const topics: IncomingTopic[] = [];
  const byName = new Map<string, IncomingTopic[]>();
  const byPath = new Map<string, IncomingTopic>();
  const bySpelling = new Map<string, IncomingTopic>();
  const badRows: BadRow[] = [];
  let rowCount = 0;

  /** A row that gives no place is taken for its one namesake. */
  function findOrAdd(path: TopicPath): IncomingTopic {
    const namesakes = byName.get(nameKey(path.name)) ?? [];
    const found =
      byPath.get(pathKey(path)) ??
      (!path.subject && !path.section && namesakes.length === 1 ? namesakes[0] : undefined);
    if (found) return found;
    const added = { ...path, entries: [] };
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
    row: (place, read) => {
      try {
        read();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        badRows.push({ place, cause: error.reason });
      }
      checkTopicCount(topics.length);
      if (++rowCount % ROWS_PER_REPORT === 0) onProgress?.(rowCount);
    },
    card: (place, front, back) => {
      const [prompt, answer] = [readNote(front), readNote(back)];
      if (!prompt || !answer) throw new Refusal(message(prompt ? "file.row.noAnswer" : "file.row.noQuestion"));
      const card = topic({ ...place, name: clip(prompt, LIMITS.nameLength) });
      // A word with two meanings is one card.
      Object.assign(card, {
        prompt,
        answer: card.answer && card.answer !== answer ? readNote(`${card.answer}; ${answer}`) : answer,
      });
    },
    finish: (kind) => ({ kind, bundle: { topics }, badRows }),
  };
}
