import { type Button, isolated, type Line, line, type Reply } from "../../chat/reply.js";
import { dateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { GroupDay } from "../../study/groups/today.js";
import { shared, shortcut } from "../buttons.js";
import { personName } from "../common.js";
import { boardButton, emptyBoardView, withCourse } from "./board.js";
import { goalProgressLine } from "./goal.js";

function dayLines({ day, course, names, doneCount, memberCount, goal }: GroupDay, t: Translator): Line[] {
  const heading = withCourse(t("board.today.heading", { date: dateWords(day, day, t) }), course);
  const listed = t.list(names.map((name) => isolated(personName(name, t))));
  const count = doneCount - names.length;
  return [
    ...(doneCount === 0
      ? [heading, t("board.today.nobody")]
      : [
          line`${heading} · ${t("board.today.count", { done: doneCount, count: memberCount })}`,
          count > 0 ? t("common.namesAndMore", { names: listed, count }) : listed,
        ]),
    ...(doneCount > 1 && doneCount === memberCount ? [t("board.today.everyone")] : []),
    ...(goal ? [goalProgressLine(goal, t)] : []),
  ];
}

/** None of them changes the message that it is on. */
function dayButtons(t: Translator): Button[][] {
  return [
    [shortcut(t.text("board.today.myList"), "due"), shortcut(t.text("group.join.button"), "group join")],
    [
      shortcut(t.text("group.nudge.button"), "group nudge"),
      shortcut(t.text("group.nudge.accept"), "group nudge", "on"),
    ],
  ].map((row) => row.map(shared));
}

export function dailyPostView(today: GroupDay, t: Translator): Reply {
  return { lines: dayLines(today, t), buttons: dayButtons(t) };
}

export function groupDayView(today: GroupDay | undefined, t: Translator): Reply {
  if (!today || (today.memberCount === 0 && !today.course)) return emptyBoardView(t);
  return { lines: dayLines(today, t), buttons: [...dayButtons(t), [boardButton("week", today.course, t)]] };
}
