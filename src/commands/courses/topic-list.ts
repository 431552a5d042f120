import type { Attachment } from "../../chat/request.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { readFile } from "../../formats/import/read.js";
import { Ambiguity, readContextOf } from "../../formats/import/reading.js";
import { pickIdentity } from "../../parsing/cards.js";
import { readPathList } from "../../parsing/names.js";
import { pickWording } from "../../parsing/questions.js";
import type { ListedTopic } from "../../planning/course.js";
import type { StudentContext } from "../../study/core/context.js";
import { bytesOf } from "../import/source.js";

/** From a file, or else from what was typed. Any marks in a teacher's file are their own, and are left out. */
export async function readTopicList(
  context: StudentContext,
  file: Attachment | undefined,
  typed: string,
): Promise<ListedTopic[]> {
  if (!file && !typed.trim()) return [];
  const bytes = await bytesOf(file, typed);
  if (!file && !typed.trim().includes("\n")) return readPathList(typed);
  const { bundle, rows, tables } = await readFile(bytes, readContextOf(context)).catch((error) => {
    if (!(error instanceof Ambiguity)) throw error;
    throw new Refusal(
      message(error.question.about === "list" ? "course.file.notNames" : "course.file.ambiguous", {
        cause: error.reason,
      }),
    );
  });
  const [bad, ...others] = rows?.bad ?? [];
  if (bad) {
    const first = message("file.placeAndCause", bad);
    throw new Refusal(others.length > 0 ? message("course.file.badRows", { first, count: others.length }) : first);
  }
  const hasDates =
    tables?.some(({ roles }) => roles.includes("date")) || bundle.topics.some(({ notBeforeDay }) => notBeforeDay);
  return bundle.topics.map((topic) => {
    const { subject, section, name, slug, note, questions = [], notBeforeDay = null } = topic;
    return {
      subject,
      section,
      name,
      slug,
      ...pickIdentity(topic),
      note: note ?? undefined,
      taughtDay: hasDates ? notBeforeDay : undefined,
      questions: questions.length > 0 ? questions.map(pickWording) : undefined,
    };
  });
}
