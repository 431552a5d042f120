import fc from "fast-check";
import { expect, test } from "vitest";
import { inputOf } from "../../src/chat/request.js";
import { attempt } from "../../src/core/refusal.js";
import { incomingCard } from "../../src/formats/import/cards.js";
import { contextFor } from "../../src/study/core/context.js";
import { readTopicsAndCards } from "../../src/study/core/records.js";
import { replayed } from "../../src/study/core/replay.js";
import { importBundles } from "../../src/study/import/apply.js";
import { addCards } from "../../src/study/import/cards.js";
import { changeMark, deleteMark } from "../../src/study/marks/edit.js";
import { recordMarks } from "../../src/study/marks/record.js";
import { addQuestion, changeQuestion, questionList } from "../../src/study/questions/edit.js";
import { changeSettings } from "../../src/study/settings/settings.js";
import { addTopics } from "../../src/study/topics/add.js";
import { amendTopics, deleteTopics, mergeTopics } from "../../src/study/topics/edit.js";
import { undoLast } from "../../src/study/undo/undo.js";
import * as some from "../support/arbitraries.js";
import { onCopy, requestOf } from "../support/snapshot.js";
import { student, World } from "../support/world.js";

const path = (name) => ({ subject: "", section: "", name });
const name = fc.constantFrom("a", "b", "c");

const allOf = (context) => readTopicsAndCards(context, "with archived");
const question = fc.record({ prompt: name, answer: fc.constantFrom("x", "y"), wrongChoices: fc.subarray(["v", "w"]) });
const firstQuestionId = (context) => questionList(context, allOf(context)[0]?.id ?? 0)?.questions[0]?.id ?? 0;

const edit = fc.oneof(
  fc.tuple(name, question).map(
    ([topic, added]) =>
      (context) =>
        addQuestion(context, path(topic), added),
  ),
  question.map((added) => (context) => addCards(context, [incomingCard(path(""), added)])),
  question.map((now) => (context) => attempt(() => changeQuestion(context, firstQuestionId(context), () => now))),
  fc.constant((context) => attempt(() => changeQuestion(context, firstQuestionId(context)))),
  fc.array(fc.tuple(name, some.mark, fc.constantFrom(0, 0, 0, 1, 9)), { minLength: 1, maxLength: 3 }).map(
    (marks) => (context) =>
      recordMarks(
        context,
        marks.map(([topic, mark, daysAgo]) => ({ topic: path(topic), mark, day: context.today - daysAgo })),
      ),
  ),
  name.map((topic) => (context) => addTopics(context, [path(topic)])),
  fc.boolean().map((isKnown) => (context) => amendTopics(context, [allOf(context)[0]?.id], { isKnown }, "known")),
  fc.constant((context) => deleteTopics(context, [allOf(context)[0]?.id])),
  fc.constant(
    (context) =>
      allOf(context).length > 1 && attempt(() => mergeTopics(context, allOf(context)[0].id, allOf(context)[1].id)),
  ),
  fc.constant((context) => deleteMark(context, allOf(context)[0]?.lastEntryId ?? 0)),
  some.mark.map(
    (mark) => (context) =>
      changeMark(context, allOf(context)[0]?.lastEntryId ?? 0, {
        mark,
        day: context.today - 2,
      }),
  ),
);

test("stored state equals replay after every edit, and undo restores each earlier state exactly", async () => {
  const world = await World.open();
  let students = 0;
  fc.assert(
    fc.property(some.rules, fc.array(fc.tuple(edit, fc.nat(3)), { maxLength: 12 }), (rules, edits) => {
      const identity = { platform: "test", userId: String(++students) };
      const contextOf = () => contextFor(world.services, identity);
      changeSettings(contextOf(), rules);
      const { id } = contextOf().student;
      const rows = (sql) => world.services.db.$client.prepare(sql).all(id);
      const snapshot = () => ({
        latestMarkDay: contextOf().student.latestMarkDay,
        topics: rows("select * from topics where student_id = ?"),
        questions: rows(
          "select questions.* from questions join topics on topics.id = topic_id where student_id = ? order by 1",
        ),
        history: rows(
          "select history.* from history join topics on topics.id = topic_id where student_id = ? order by 1",
        ),
        points: rows("select day, points, total_points, streak from study_days where student_id = ?"),
        changes: rows("select id from changes where student_id = ?"),
      });

      const snapshots = [snapshot()];
      for (const [apply, daysLater] of edits) {
        world.now += daysLater * 86_400_000;
        apply(contextOf());
        for (const topic of allOf(contextOf())) expect(topic).toMatchObject(replayed(contextOf(), topic));
        if (snapshot().changes.length === snapshots.length) snapshots.push(snapshot());
      }
      for (const earlier of snapshots.slice(0, -1).reverse()) {
        expect(undoLast(contextOf()).outcome).toBe("undone");
        expect(snapshot()).toEqual(earlier);
      }
      expect(undoLast(contextOf()).outcome).toBe("nothing");
    }),
    { numRuns: 60 },
  );
});

test("a large deletion is journalled in pieces that an undo can put back between others' marks", async () => {
  const { world, me } = await student();
  const mark = { kind: "percent", percent: 85 };
  const entries = Array.from({ length: 9_000 }, (_, index) => ({ source: "test", day: 20_000 - index, mark }));
  importBundles(world.contextOf(me), [{ topics: [{ subject: "", section: "", name: "acids", entries }] }]);
  await onCopy({ bytes: world.services.db.$client.serialize(), now: world.now }, async ({ client, dispatcher }) => {
    const send = (text) =>
      dispatcher.handle(requestOf({ user: `${me.caller.platform}:${me.caller.userId}` }, inputOf(text)));
    await send("/topics delete acids");
    const journals = client
      .prepare("select cast(bytes as text) from pieces union all select reversal from changes")
      .pluck()
      .all();
    const sizes = journals.map(
      (text) => JSON.parse(text).flatMap((step) => (step.kind === "entries" && step.former) || []).length,
    );
    expect(sizes.reduce((sum, size) => sum + size)).toBe(9_000);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(3_000);
    await send("/undo");
    expect(client.prepare("select count(*) from history").pluck().get()).toBe(9_000);
  });
});
