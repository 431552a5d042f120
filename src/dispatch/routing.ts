import type { Reply } from "../chat/reply.js";
import type { Input, Request } from "../chat/request.js";
import { audienceOf } from "../commands/define.js";
import type { Invocation } from "../commands/step.js";
import { hasHugeSyllabus, hasLargeHistory } from "../study/account/size.js";
import type { StudentContext } from "../study/core/context.js";
import { weighCatchUp } from "../study/courses/catch-up.js";

/** Each lane is a queue with a process of its own, which holds up nobody else and may run out of memory. */
export type Lane = "file" | "history";

export type RunInLane = (lane: Lane, request: Request) => Promise<Reply>;

/** The line reader's time grows with length, by up to 2 ms a character for junk that is full of dates and marks. */
const LONGEST_QUICK_TEXT = 200;
const MOST_QUICK_NUMBERS = 24;

/** This is the routing rule. Undefined keeps the request in the bot. */
export function chooseLane(request: Request, context: StudentContext, { handler, args }: Invocation): Lane | undefined {
  if (request.file && handler.file) return "file";
  const { work = "history" } = handler;
  const works = [typeof work === "string" ? work : work({ context, request }, args)];
  if (audienceOf(handler) === "private") works.push(weighCatchUp(context));
  if (works.includes("file")) return "file";
  const mustWait = context.student.unsettledChangeId !== null;
  if (mustWait || works.includes("heavy")) return "history";
  return (works.includes("history") ? hasLargeHistory(context) : hasHugeSyllabus(context)) ? "history" : undefined;
}

export function isSlowToRead({ input }: Request, context: StudentContext): boolean {
  // A plain message is compared with the name of every topic.
  if (input.kind === "text" && hasHugeSyllabus(context)) return true;
  const text = readText(input);
  return text.length > LONGEST_QUICK_TEXT || (text.match(/\p{Nd}+/gu)?.length ?? 0) > MOST_QUICK_NUMBERS;
}

function readText(input: Input): string {
  if (input.kind === "options") return Object.values(input.options).join(" ");
  if (input.kind === "media") return "";
  return input.kind === "press" ? (input.answer ?? "") : input.text;
}
