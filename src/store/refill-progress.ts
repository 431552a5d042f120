import { rulesFor } from "../scheduling/pass-marks.js";
import { replay } from "../scheduling/replay.js";
import type { Db } from "./connection.js";
import { historiesOf } from "./history.js";
import { students } from "./schema/students.js";
import { cardsOf, saveProgress, topicsOf } from "./topics.js";

/** A migration can add to what is cached about a topic, and only a replay of its history can fill that in. */
export function refillProgress(db: Db): void {
  for (const student of db.select().from(students).all()) {
    const histories = historiesOf(db, student.id);
    for (const topic of [...topicsOf(db, student.id), ...cardsOf(db, student.id)]) {
      const history = histories.get(topic.id);
      if (history) saveProgress(db, { ...topic, progress: replay(history, rulesFor(student, topic), topic.isKnown) });
    }
  }
}
