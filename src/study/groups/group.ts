import { clip, tidy } from "../../parsing/text.js";
import type { Day } from "../../scheduling/day.js";
import { studyDayAt } from "../../scheduling/study-day.js";
import { type Chat, findGroup, type Group, groupWithId, insertGroup, updateGroups } from "../../store/groups.js";
import { NEW_STUDENT, type Study, type Visit, writeAsGuest } from "../visit.js";

export type { Group };

/** A group as its platform describes it. */
export type Venue = Chat & { title: string };

const LONGEST_NAME = 32;

/** Short, on one line, and never blank. */
export function displayName(name: string): string {
  // Piled-up accents would spill over the lines above and below.
  const plain = tidy(name).replace(/(\p{M}{3})\p{M}+/gu, "$1");
  return /[^\s\p{Default_Ignorable_Code_Point}\u2800]/u.test(plain) ? clip(plain, LONGEST_NAME) : "Someone";
}

export function groupAt({ db }: Study, venue: Venue): Group | undefined {
  return findGroup(db, venue);
}

/** Changes a group, which is stored from its first change on. It starts in the zone of whoever made that. */
export function writeGroup<T>(visit: Visit, { platform, chatId, title }: Venue, work: (group: Group) => T): T {
  const { db } = visit;
  return writeAsGuest(visit, () => {
    const chat = { platform, chatId, title: displayName(title) };
    const group = findGroup(db, chat) ?? insertGroup(db, { ...chat, zone: visit.zone });
    if (group.title !== chat.title) updateGroups(db, [group.id], chat);
    return work({ ...group, ...chat });
  });
}

export function partnerOf({ db }: Study, group: Group): Group | undefined {
  return groupWithId(db, group.partnerId);
}

/** The one or two groups that share a board. */
export function classIds({ id, partnerId }: Group): number[] {
  return partnerId === null ? [id] : [id, partnerId];
}

/** A group's day starts when a new student's does, so that a late night counts for the same week on both. */
export function groupToday({ clock }: Study, { zone }: Group): Day {
  return studyDayAt(clock(), { zone, dayStartHour: NEW_STUDENT.dayStartHour });
}
