import type { Line, Reply } from "../../chat/reply.js";
import { aside, sentences } from "../../chat/reply.js";
import { excerpt, tidy } from "../../core/text.js";
import { dateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { Amended, TopicsVerb } from "../../study/topics/edit.js";
import { stateWords } from "../standing.js";
import { undoButtons } from "../undo.js";

export type EditName = Exclude<TopicsVerb, "add"> | "merge";

export function editedView(edit: EditName, amended: Amended | undefined, t: Translator): Reply {
  if (!amended) return { ...aside(t("topics.unchanged")), audience: "private" };
  return {
    lines: [editedLine(edit, amended, t)],
    buttons: [undoButtons(amended.changeId, t)],
    replaces: true,
    acknowledgement: t.text("topics.done"),
  };
}

function editedLine(edit: EditName, { topic, name, count, today, movedTo, formerNote }: Amended, t: Translator): Line {
  const what = count === 1 ? (edit === "move" ? topic.name : name) : t.text("common.topicCount", { count });
  const { note, notBeforeDay } = topic;
  switch (edit) {
    case "rename":
      return t("topics.rename.done", { what });
    case "move":
      return movedTo ? t("topics.move.done", { what, place: movedTo }) : t("topics.move.doneToNone", { what });
    case "merge":
      return t("topics.merge.done", { what, state: stateWords(topic, today, t) });
    case "note":
      return sentences(
        note === null ? t("topics.note.cleared", { what }) : t("topics.note.done", { what, prompt: tidy(note) }),
        formerNote !== undefined && t("topics.note.replaced", { prompt: excerpt(formerNote) }),
      );
    case "later":
      return notBeforeDay
        ? t("topics.later.done", { what, date: dateWords(notBeforeDay, today, t) })
        : t("topics.later.cleared", { what });
    case "known":
      return t(topic.isKnown ? "topics.known.done" : "topics.known.cleared", { what });
    case "archive":
      return t("topics.archive.done", { what });
    case "restore":
      return t("topics.restore.done", { what });
    case "delete":
      return t("topics.delete.done", { what });
  }
}
