import { aside, say } from "../chat/reply.js";
import { plural } from "../core/text.js";
import { markCount } from "../study/changes/change.js";
import { eraseStudent } from "../study/student/erase.js";
import { allTopics } from "../study/student/records.js";
import { defineAction, defineCommand, type Feature, OUTDATED, shortcut, whole } from "./define.js";

const erase = defineAction("erase", { studentId: whole, askedOn: whole }, { isForLeavers: true });
const keep = defineAction("keep", {}, { isForLeavers: true });

export const deleteData: Feature = {
  ...defineCommand({
    name: "deletedata",
    description: "Delete everything I hold about you",
    example: "/deletedata",
    isForLeavers: true,
    run: ({ context }) => {
      if (context.student.id === 0) return aside("I hold nothing about you.");
      const held = `${plural(allTopics(context).length, "topic")} and ${plural(markCount(context), "mark")}`;
      return {
        lines: [
          [`Delete your ${held}, with your points, settings, reminders and places on boards? That cannot be undone.`],
        ],
        buttons: [
          [shortcut("Export it first", "export", "json")],
          [
            keep.button("Keep it all", {}),
            erase.button("Delete everything", { studentId: context.student.id, askedOn: context.today }),
          ],
        ],
      };
    },
  }),
  actions: [
    keep.handle(() => ({ ...say("Nothing was deleted."), replaces: true })),
    // A button found by chance weeks later is no consent.
    erase.handle(({ context }, { studentId, askedOn }) =>
      context.today - askedOn <= 1 && eraseStudent(context, studentId)
        ? { ...say("Deleted. I hold nothing about you now. Good luck with your exams!"), replaces: true }
        : OUTDATED,
    ),
  ],
};
