import type { Presence } from "../../core/group-chat.js";
import { MINUTE_MS } from "../../scheduling/day.js";
import type { Instant } from "../../scheduling/study-day.js";
import type { KnownMember } from "../../store/members.js";
import type { Services } from "../core/services.js";
import { dropFromGroup } from "./chats.js";
import { renameMember } from "./membership.js";

/** A board's member, or someone who follows a course through the group. */
export type Attendee = Pick<KnownMember, "groupId" | "studentId" | "name" | "platform" | "chatId" | "userId">;

/** Asks the platforms who is still there and what they are called, and stores it. True if anyone had left. */
export type RollCall = (members: readonly Attendee[]) => Promise<boolean>;

/** Asks a member's platform about them. */
export type FindMember = (member: Attendee) => Promise<Presence>;

/** Flicking between boards should not spend the platform's rate on the same people. */
const ANSWER_LASTS_MS = MINUTE_MS / 2;
/** A slow platform must not hold up the board: a late answer counts for the next one. */
const LONGEST_WAIT_MS = 2_000;

export function createRollCall(services: Services, findMember: FindMember): RollCall {
  const asked = new Map<string, { at: Instant; hasLeft: Promise<boolean> }>();

  async function ask(member: Attendee, key: string): Promise<boolean> {
    const presence = await findMember(member);
    if (presence.kind === "left") {
      // They may come back and join again at once.
      asked.delete(key);
      dropFromGroup(services.db, member);
    } else if (presence.kind === "present") renameMember(services, member, presence.name);
    return presence.kind === "left";
  }

  return (members) => {
    const now = services.clock();
    for (const [key, { at }] of asked) {
      if (Math.abs(now - at) < ANSWER_LASTS_MS) break;
      asked.delete(key);
    }
    const answers = members.map((member) => {
      const key = `${member.groupId}:${member.studentId}`;
      const question = asked.get(key) ?? { at: now, hasLeft: ask(member, key).catch(() => false) };
      asked.set(key, question);
      return question.hasLeft;
    });
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, LONGEST_WAIT_MS, false);
      void Promise.all(answers).then((left) => {
        clearTimeout(timer);
        resolve(left.includes(true));
      });
    });
  };
}
