import type { Reply } from "../chat/reply.js";
import type { Attachment, Input, Request } from "../chat/request.js";
import type { Handler } from "../commands/define.js";
import { audienceOf } from "../commands/define.js";
import { checkFileSize } from "../commands/import/source.js";
import type { GroupChat } from "../core/group-chat.js";
import { hasMuchData } from "../study/account/size.js";
import type { StudentContext } from "../study/core/context.js";
import { isBehindLargeCourse } from "../study/courses/catch-up.js";
import type { Invocation } from "./registry.js";
import type { Diversion } from "./runner.js";

/** A request as plain data, which another process can be given. */
export interface Job extends Omit<Request, "groupChat" | "file"> {
  groupChat?: Omit<GroupChat, "isAdmin"> & { isAdmin: boolean };
  file?: Omit<Attachment, "locate"> & { address: string };
}

/** Runs a job where it holds up nobody else, and where running out of memory cannot end the bot. */
export type RunJob = (job: Job) => Promise<Reply>;

/** The line reader's time grows with length, by up to 2 ms a character for junk that is full of dates and marks. */
const LONGEST_QUICK_TEXT = 200;
const MOST_QUICK_NUMBERS = 24;

export function diversionOf(request: Request, runJob: RunJob): Diversion {
  return (context, invocation) =>
    isLongWork(request, context, invocation) ? jobOf(request, invocation?.handler).then(runJob) : undefined;
}

function isLongWork(request: Request, context: StudentContext, invocation: Invocation | undefined): boolean {
  const { input, file } = request;
  if (!invocation) return !file && (isSlowToRead(input) || hasMuchData(context, true));
  const { handler, args } = invocation;
  if (handler.isLongWork?.({ context, request }, args) || isSlowToRead(input)) return true;
  // What a group may see never comes from the caller's whole history.
  return audienceOf(handler) === "private" && (hasMuchData(context, !handler.isRapid) || isBehindLargeCourse(context));
}

function isSlowToRead(input: Input): boolean {
  const text = textOf(input);
  return text.length > LONGEST_QUICK_TEXT || (text.match(/\p{Nd}+/gu)?.length ?? 0) > MOST_QUICK_NUMBERS;
}

function textOf(input: Input): string {
  if (input.kind === "options") return Object.values(input.options).join(" ");
  if (input.kind === "media") return "";
  return input.kind === "press" ? (input.answer ?? "") : input.text;
}

/** Asks the platform now for whatever the handler could need of it. */
async function jobOf({ groupChat, file, ...request }: Request, handler: Handler | undefined): Promise<Job> {
  const isAdmin =
    !!(handler?.isImpersonal || handler?.isForOwners) && groupChat !== undefined && (await groupChat.isAdmin());
  const job = { ...request, groupChat: groupChat && { ...groupChat, isAdmin } };
  if (!file || !handler?.file) return job;
  checkFileSize(file);
  return { ...job, file: { name: file.name, size: file.size, address: await file.locate() } };
}

export function requestOfJob({ groupChat, file, ...job }: Job): Request {
  return {
    ...job,
    groupChat: groupChat && { ...groupChat, isAdmin: async () => groupChat.isAdmin },
    file: file && { ...file, locate: async () => file.address },
  };
}
