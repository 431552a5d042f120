import fc from "fast-check";
import { expect, test } from "vitest";
import { changeMark, deleteMark } from "../../src/study/edit-marks.js";
import { amendTopic, deleteTopics, mergeTopics } from "../../src/study/edit-topics.js";
import { recordMarks } from "../../src/study/record.js";
import { changeSettings } from "../../src/study/settings.js";
import { replayed } from "../../src/study/settle.js";
import { addTopics } from "../../src/study/topics.js";
import { undoLast } from "../../src/study/undo.js";
import { allTopics, beginVisit } from "../../src/study/visit.js";
import * as some from "../support/arbitraries.js";
import { World } from "../support/world.js";

const path = (name) => ({ subject: "", section: "", name });
const name = fc.constantFrom("a", "b", "c");

const edit = fc.oneof(
  fc.array(fc.tuple(name, some.mark, fc.constantFrom(0, 0, 0, 1, 9)), { minLength: 1, maxLength: 3 }).map(
    (marks) => (visit) =>
      recordMarks(
        visit,
        marks.map(([topic, mark, daysAgo]) => ({ topic: path(topic), mark, day: visit.today - daysAgo })),
      ),
  ),
  name.map((topic) => (visit) => addTopics(visit, [path(topic)])),
  fc.boolean().map((isKnown) => (visit) => amendTopic(visit, allTopics(visit)[0]?.id, { isKnown }, "flagging")),
  fc.constant((visit) => deleteTopics(visit, [allTopics(visit)[0]?.id])),
  fc.constant(
    (visit) => allTopics(visit).length > 1 && mergeTopics(visit, allTopics(visit)[0].id, allTopics(visit)[1].id),
  ),
  fc.constant((visit) => deleteMark(visit, allTopics(visit)[0]?.lastEntryId ?? 0)),
  some.mark.map(
    (mark) => (visit) => changeMark(visit, allTopics(visit)[0]?.lastEntryId ?? 0, { mark, day: visit.today - 2 }),
  ),
);

test("stored state equals replay after every edit, and undo restores each earlier state exactly", async () => {
  const world = await World.open();
  let students = 0;
  fc.assert(
    fc.property(some.rules, fc.array(fc.tuple(edit, fc.nat(3)), { maxLength: 12 }), (rules, edits) => {
      const identity = { platform: "test", userId: String(++students) };
      const visit = () => beginVisit(world.study, identity);
      changeSettings(visit(), rules);
      const { id } = visit().student;
      const rows = (sql) => world.study.db.$client.prepare(sql).all(id);
      const snapshot = () => ({
        latestMarkDay: visit().student.latestMarkDay,
        topics: rows("select * from topics where student_id = ?"),
        history: rows(
          "select history.* from history join topics on topics.id = topic_id where student_id = ? order by 1",
        ),
        points: rows("select day, points, total_points, streak from study_days where student_id = ?"),
        changes: rows("select id from changes where student_id = ?"),
      });

      const snapshots = [snapshot()];
      for (const [apply, daysLater] of edits) {
        world.now += daysLater * 86_400_000;
        apply(visit());
        for (const topic of allTopics(visit())) expect(topic).toMatchObject(replayed(visit(), topic));
        if (snapshot().changes.length === snapshots.length) snapshots.push(snapshot());
      }
      for (const earlier of snapshots.slice(0, -1).reverse()) {
        expect(undoLast(visit()).outcome).toBe("undone");
        expect(snapshot()).toEqual(earlier);
      }
      expect(undoLast(visit()).outcome).toBe("nothing");
    }),
    { numRuns: 60 },
  );
});
