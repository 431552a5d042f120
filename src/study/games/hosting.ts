import { randomUUID } from "node:crypto";
import type { ChannelCheck, GroupChat } from "../../core/group-chat.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import type { CourseContent } from "../../planning/course.js";
import { findAskedTopics, numberWait } from "../../planning/games.js";
import type { Course } from "../../store/courses.js";
import type { Game } from "../../store/games.js";
import { findRunningGames, gameRows } from "../../store/games.js";
import { groupWithId } from "../../store/groups.js";
import type { Identity } from "../../store/students.js";
import type { StudentContext } from "../core/context.js";
import { actingOn } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { transact } from "../core/transact.js";
import { isTeacher } from "../courses/reach.js";
import { updateClass } from "../groups/admin.js";
import { groupAt, writeGroup } from "../groups/group.js";
import type { Wanted } from "./questions.js";
import { drawGameQuestions } from "./questions.js";
import { cutShort } from "./stages.js";

export type { Game };

/** Where a game is posted. */
export type Venue = Pick<Game, "groupId" | "platform" | "channel">;

/** Asks the caller's platform about a broadcast channel, by its name or id. */
export type CheckChannel = (caller: Identity, name: string) => Promise<ChannelCheck>;

export interface RoundPlan extends Wanted {
  seconds: number;
}

export const USUAL_ROUND: Omit<RoundPlan, "topicIds"> = { questionCount: 10, seconds: 30 };
const MOST_QUESTIONS = 50;
/** At two calls a question, the shortest keeps well within the 20 a minute that a Telegram group allows. */
const SECONDS = { least: 10, most: 300 };
const LEAD_IN_MS = 20_000;

export function checkPlan({ questionCount, seconds }: RoundPlan): void {
  const example = message("game.example");
  if (!(Number.isInteger(questionCount) && questionCount >= 1 && questionCount <= MOST_QUESTIONS))
    throw new Refusal(message("game.badCount", { most: MOST_QUESTIONS }), example);
  if (!(seconds >= SECONDS.least && seconds <= SECONDS.most))
    throw new Refusal(message("game.badSeconds", SECONDS), example);
}

/** From a private chat, a game goes to the group in which its course was made. */
export function findVenue(context: StudentContext, course: Course, groupChat: GroupChat | undefined): Venue {
  const group = groupChat ? groupAt(context, groupChat) : groupWithId(dbOf(context), course.groupId);
  const { platform = "", id: channel } = groupChat?.channel ?? { platform: group?.platform, id: course.channel };
  if (!group || (platform === "discord" && channel === null)) throw new Refusal(message("game.needsGroup"));
  return { groupId: group.id, platform, channel };
}

/** A channel is stored as a group with no members, in its teacher's zone and language. */
export function keepChannel(asked: StudentContext, check: ChannelCheck): Venue {
  if (typeof check === "string") throw new Refusal(message("game.channel.refused", { cause: check }));
  // This has a context of its own, as the command's event must be stored with the command's change.
  const context = actingOn(asked, asked.owner);
  const { platform } = context.caller;
  const chat = { ...check, platform, language: context.student.language ?? undefined };
  return writeGroup(context, chat, (group) => {
    updateClass(context, group, { zone: context.zone, language: context.student.language });
    return { groupId: group.id, platform, channel: null };
  });
}

export function findRunningRound(context: StudentContext, { groupId, platform, channel }: Venue): Game | undefined {
  return findRunningGames(dbOf(context), platform)
    .flatMap((game) => (game.groupId === groupId && gameRows.find(dbOf(context), { id: game.id })) || [])
    .find((game) => game.kind === "round" && game.channel === channel);
}

/** With no venue, it is the course's round wherever that is on. */
export function findRoundToStop(
  context: StudentContext,
  { id: courseId }: Course,
  venue: Venue | undefined,
): Game | undefined {
  if (venue) return findRunningRound(context, venue);
  return gameRows.all(dbOf(context), { courseId, kind: "round" }).findLast(({ dueAt }) => dueAt !== null);
}

export function listGameTopics({ topics }: CourseContent, { questions }: Game): string[] {
  return findAskedTopics(topics, questions).map(({ name }) => name);
}

export function insertGame(
  context: StudentContext,
  course: Course,
  { groupId, platform, channel }: Venue,
  plan: RoundPlan,
  start: Pick<Game, "kind" | "stage" | "dueAt">,
): Game {
  const questions = drawGameQuestions(context, course, start.kind, plan);
  const facts = { courseId: course.id, groupId, platform, channel, seconds: plan.seconds, startedAt: context.now };
  return gameRows.insert(dbOf(context), { ...facts, ...start, questions, salt: randomUUID() });
}

/** A round that `isAnnounced` has the reply to its command as its first message. */
export function startGame(
  context: StudentContext,
  course: Course,
  venue: Venue,
  plan: RoundPlan,
  isAnnounced: boolean,
): Game {
  checkPlan(plan);
  return transact(context, () => {
    if (findRunningRound(context, venue)) throw new Refusal(message("game.running"));
    const [stage, dueAt] = isAnnounced
      ? (["ask", context.now + LEAD_IN_MS] as const)
      : (["announce", context.now] as const);
    return insertGame(context, course, venue, plan, { kind: "round", stage, dueAt });
  });
}

/** A button works only in the chat that its game is played in. */
export function findGameAt(context: StudentContext, groupChat: GroupChat | undefined, id: number): Game | undefined {
  const group = groupChat && groupAt(context, groupChat);
  return group && gameRows.find(dbOf(context), { id, groupId: group.id });
}

/** Cuts short one of a game's waits, or with "all", ends the game. False if that has happened already. */
export function skipWait(context: StudentContext, { id, courseId }: Game, wait: number | "all"): boolean {
  if (!isTeacher(context, courseId)) throw new Refusal(message("game.hostOnly"));
  const db = dbOf(context);
  return transact(context, () => {
    const game = gameRows.find(db, { id });
    if (!game || game.dueAt === null || (wait !== "all" && (wait < numberWait(game) || wait <= game.skippedWait)))
      return false;
    const dueNow = wait === "all" || wait === numberWait(game);
    gameRows.update(
      db,
      { id },
      { ...(wait === "all" ? cutShort(game) : { skippedWait: wait }), ...(dueNow && { dueAt: context.now }) },
    );
    return true;
  });
}
