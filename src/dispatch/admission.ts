import { withinMessage } from "../chat/paging.js";
import { aside, BLANK, type Reply } from "../chat/reply.js";
import type { Request } from "../chat/request.js";
import type { Translator } from "../language/translator.js";
import { MINUTE_MS } from "../scheduling/day.js";
import type { Clock, Instant } from "../scheduling/study-day.js";
import { believedSendTime } from "../scheduling/study-day.js";
import type { Services } from "../study/core/services.js";
import { translatorOutside } from "./language.js";

/** `alone` is for a user who is listed, in a group that is not. */
export type Verdict = "yes" | "alone" | "no";

export interface AdmissionDependencies {
  commandsPerMinute: number;
  /** Without it, everyone is let in. */
  admits?: (request: Request) => Promise<Verdict>;
}

interface PendingRequest {
  isRapid: () => boolean;
  isForLeavers: () => boolean;
  run: () => Promise<Reply>;
}

/** Undefined for a user who floods on after being told. */
export type Admission = (request: Request, pending: PendingRequest) => Promise<Reply | undefined>;

/** Ten taps a second, which no thumb keeps up. */
const RAPID_FACTOR = 10;
const REFUSALS_BEFORE_SILENCE = 3;

/** Lets in who may come, at the rate that they may, and one request of theirs at a time. */
export function createAdmission({ commandsPerMinute, admits }: AdmissionDependencies, services: Services): Admission {
  const countCommand = createCounter(services.clock);
  const underWay = new Map<string, Promise<unknown>>();

  return async (request, { isRapid, isForLeavers, run }) => {
    // This key is kept for a minute, and joined text takes half the memory of a template's, which holds on to its parts.
    const user = [request.caller.platform, request.caller.userId].join(":");
    const translator = (): Translator => translatorOutside(services, request);
    const [counted, limit] = isRapid()
      ? [`${user} rapid`, RAPID_FACTOR * commandsPerMinute]
      : [user, commandsPerMinute];
    const excess = countCommand(counted, request.sentAt) - limit;
    if (excess > REFUSALS_BEFORE_SILENCE) return undefined;
    if (excess > 0) return aside(translator()("dispatch.tooFast", { limit }));

    const enter = async (): Promise<Reply> => {
      const verdict = admits ? await admits(request) : "yes";
      if (verdict === "no" && !isForLeavers()) return notAllowedReply(request, translator());
      return verdict === "alone" ? withGroupId(await run(), request, translator()) : run();
    };
    // In turn, one user's pictures and imports cannot crowd out everyone else's.
    const reply = underWay.get(user)?.then(enter, enter) ?? enter();
    underWay.set(user, reply);
    try {
      return await reply;
    } finally {
      if (underWay.get(user) === reply) underWay.delete(user);
    }
  };
}

/** An operator who has listed only themself learns here what to list for their class. */
function withGroupId(reply: Reply, { groupChat }: Request, t: Translator): Reply {
  const note = t("dispatch.groupUnlisted", { id: `${groupChat?.platform}:${groupChat?.chatId}` });
  return { ...reply, lines: withinMessage([note, BLANK, ...reply.lines]) };
}

function notAllowedReply({ caller, groupChat }: Request, t: Translator): Reply {
  return aside(
    groupChat
      ? t("dispatch.groupNotAllowed", { id: `${groupChat.platform}:${groupChat.chatId}` })
      : t("dispatch.userNotAllowed", { id: `${caller.platform}:${caller.userId}` }),
  );
}

/**
 * Counts each user's commands in the minute since their first, and returns the count so far. It goes by when they were
 * sent, as all that was typed during an outage comes at once.
 */
function createCounter(clock: Clock): (user: string, sentAt: Instant | undefined) => number {
  const windows = new Map<string, { startsAt: Instant; count: number }>();
  let sweptAt = 0;
  // Either way, as a clock can be put back.
  const areApart = (one: Instant, other: Instant, ms: number): boolean => Math.abs(one - other) >= ms;
  return (user, sentAt) => {
    const now = clock();
    if (areApart(now, sweptAt, MINUTE_MS / 6)) {
      for (const [key, { startsAt }] of windows) if (areApart(now, startsAt, MINUTE_MS)) windows.delete(key);
      sweptAt = now;
    }
    const at = believedSendTime(sentAt, now);
    const open = windows.get(user);
    const window = open && !areApart(at, open.startsAt, MINUTE_MS) ? open : { startsAt: at, count: 0 };
    windows.set(user, window);
    return ++window.count;
  };
}
