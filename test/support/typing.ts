import { attempt, Refusal } from "../../src/core/refusal.js";
import { readPathList } from "../../src/parsing/names.js";
import { encodeMark } from "../../src/scheduling/mark.js";
import { resolveItem } from "../../src/study/marks/log-doubts.js";
import { readLogMessage } from "../../src/study/marks/log-message.js";
import { addTopics } from "../../src/study/topics/add.js";
import type { World } from "./world.js";

let lastId = 1_000;

/** A new student who speaks that language, and has these topics and no marks. */
export async function typist(world: World, locale: string, topics: string) {
  const me = world.speaker(locale, ++lastId);
  if (locale !== "en") await me.send(`/settings language ${locale}`);
  addTopics(world.contextOf(me), readPathList(topics));
  return me;
}

const daysAgo = (day: number, today: number) => (day < today ? ` ${day - today}` : "");

/** Every mark of a student as `topic mark`, with `-1` after one from yesterday. */
export function storedMarks(world: World, me) {
  const { student, today } = world.contextOf(me);
  const rows = world.services.db.$client
    .prepare(
      "select name, value, day from history join topics t on t.id = topic_id where student_id = ? order by history.id",
    )
    .all(student.id);
  return rows.map(({ name, value, day }) => `${name} ${value}${daysAgo(day, today)}`).join(", ");
}

/** What `/log` makes of a line: the same form, with `+` before a new topic, and `?` before the kind of a question. */
export function readingOf(context, line: string) {
  const read = attempt(() => readLogMessage(context, line, true).map((item) => resolveItem(context, item)));
  if (read instanceof Refusal) return "refused";
  return read
    .map(({ about, topic, name, mark, day }) =>
      about
        ? `?${about}`
        : `${topic ? `${topic.id ? "" : "+"}${topic.name}` : `paper ${name}`} ${encodeMark(mark)}${daysAgo(day, context.today)}`,
    )
    .join(", ");
}

export const splitCases = (lines: string) => lines.split(/\||\n +/);
