import { aside, type Reply } from "../chat/reply.js";
import type { Request } from "../chat/request.js";
import type { Translator } from "../language/translator.js";
import { MINUTE_MS } from "../scheduling/day.js";
import type { Clock } from "../scheduling/study-day.js";

export interface AdmissionDependencies {
  commandsPerMinute: number;
  t: Translator;
  /** Without it, everyone is let in. */
  admits?: (request: Request) => Promise<boolean>;
}

interface PendingRequest {
  isForLeavers: () => boolean;
  run: () => Promise<Reply>;
}

/** Undefined for a user who floods on after being told. */
export type Admission = (request: Request, pending: PendingRequest) => Promise<Reply | undefined>;

const REFUSALS_BEFORE_SILENCE = 3;

/** Lets in who may come, at the rate that they may, and one request of theirs at a time. */
export function createAdmission({ commandsPerMinute, admits, t }: AdmissionDependencies, clock: Clock): Admission {
  const countCommand = createCounter(clock);
  const underWay = new Map<string, Promise<unknown>>();

  return async (request, { isForLeavers, run }) => {
    const user = `${request.caller.platform}:${request.caller.userId}`;
    const excess = countCommand(user) - commandsPerMinute;
    if (excess > REFUSALS_BEFORE_SILENCE) return undefined;
    if (excess > 0) return aside(t("dispatch.tooFast", { limit: commandsPerMinute }));

    const enter = async (): Promise<Reply> =>
      !admits || (await admits(request)) || isForLeavers() ? run() : notAllowedReply(request, t);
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

function notAllowedReply({ caller, groupChat }: Request, t: Translator): Reply {
  return aside(
    groupChat
      ? t("dispatch.groupNotAllowed", { id: `${groupChat.platform}:${groupChat.chatId}` })
      : t("dispatch.userNotAllowed", { id: `${caller.platform}:${caller.userId}` }),
  );
}

/** Counts each user's commands in the minute since their first, and returns the count so far. */
function createCounter(clock: Clock): (user: string) => number {
  const windows = new Map<string, { endsAt: number; count: number }>();
  let nextSweepAt = 0;
  return (user) => {
    const now = clock();
    if (now >= nextSweepAt) {
      for (const [key, { endsAt }] of windows) if (endsAt <= now) windows.delete(key);
      nextSweepAt = now + MINUTE_MS / 6;
    }
    const open = windows.get(user);
    const window = open && open.endsAt > now ? open : { endsAt: now + MINUTE_MS, count: 0 };
    windows.set(user, window);
    return ++window.count;
  };
}
