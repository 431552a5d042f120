import type { GroupChat } from "../../core/group-chat.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { isDayOff } from "../../planning/calendar.js";
import { cardsLeft } from "../../planning/cards.js";
import { isFinishedOn } from "../../planning/points.js";
import { isNight } from "../../planning/reminder-time.js";
import { HOUR_MS } from "../../scheduling/day.js";
import { studyDayAt } from "../../scheduling/study-day.js";
import { groupWithId } from "../../store/groups.js";
import { membersTakingNudges } from "../../store/members.js";
import { enqueue } from "../../store/outbox.js";
import type { StudentContext } from "../core/context.js";
import { dbOf, servicesOf } from "../core/database.js";
import { calendarOf, latestStudyDayOf } from "../core/records.js";
import { cardsToday } from "../today/cards.js";
import { listToday } from "../today/list.js";
import { classIds, type Group, writeGroup } from "./group.js";
import { ownMembership } from "./membership.js";

const isDone = (context: StudentContext): boolean => isFinishedOn(latestStudyDayOf(context), context.today);

/** Queues one for every member who takes them. Whether each should go is decided as it is sent. */
export function nudgeGroup(context: StudentContext, groupChat: GroupChat): void {
  const { db, defaultZone } = servicesOf(context);
  const { now } = context;
  writeGroup(context, groupChat, (group) => {
    if (!ownMembership(context, group)) throw new Refusal(message("group.share.joinFirst"));
    if (!isDone(context)) throw new Refusal(message("group.nudge.finishFirst"));
    // One that was dropped is tried again only in a later hour, however many press.
    const occasion = { kind: "nudge", groupId: group.id, meantForAt: now - (now % HOUR_MS) } as const;
    for (const { id, zone, dayStartHour, platform } of membersTakingNudges(db, classIds(group))) {
      const day = studyDayAt(now, { zone: zone ?? defaultZone, dayStartHour });
      enqueue(db, { key: `nudge:${id}:${day}`, platform, studentId: id, day, ...occasion });
    }
  });
}

/** The group that may nudge this student just now, if that one may. */
export function nudgingGroup(context: StudentContext, groupId: number | null): Group | undefined {
  const group = groupWithId(dbOf(context), groupId);
  const isWelcome =
    ownMembership(context, group)?.getsNudges &&
    !isNight(context.now, context.zone) &&
    !isDayOff(calendarOf(context), context.today) &&
    !isDone(context) &&
    listToday(context).required.length + cardsLeft(cardsToday(context)) > 0;
  return isWelcome ? group : undefined;
}
