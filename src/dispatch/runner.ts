import { addressedTo } from "../chat/button.js";
import type { Reply } from "../chat/reply.js";
import type { Request } from "../chat/request.js";
import type { Platforms } from "../commands/define.js";
import type { Log } from "../core/log.js";
import type { Operator } from "../core/operator.js";
import { findLocalDefaults } from "../scheduling/local-marks.js";
import { isChangeUnderWay, settleStudent, untilChangeEnds } from "../study/account/recovery.js";
import { readLongSyllabusAhead } from "../study/account/size.js";
import { openQuestion } from "../study/conversation/questions.js";
import { contextFor } from "../study/core/context.js";
import type { Services } from "../study/core/services.js";
import { zoneOfChat } from "../study/groups/zone.js";
import { translatorOf } from "./language.js";
import { resolve } from "./resolve.js";
import type { RunInLane } from "./routing.js";
import { chooseLane, isSlowToRead } from "./routing.js";
import { runSteps } from "./steps.js";

export interface RunnerDependencies {
  services: Services;
  log: Log;
  platforms: Platforms;
  operator: Operator;
  /** Without it, this process may block, and does all work itself. */
  runInLane?: RunInLane;
}

/** Takes a request that has been let in to its reply. It rejects if the database was locked, and may then be run again. */
export async function runRequest(dependencies: RunnerDependencies, request: Request): Promise<Reply> {
  const { services, log, platforms, operator, runInLane } = dependencies;
  const { caller, groupChat, sentAt, message } = request;
  const startsWith = () => ({
    zone: groupChat ? zoneOfChat(services, groupChat) : null,
    language: request.language ?? null,
    ...findLocalDefaults(request.language),
  });
  const context = contextFor(services, caller, { sentAt, message, startsWith });
  const t = translatorOf(context, request, "private");
  if (!runInLane) settleStudent(context);
  // To wait in a lane would hold up everyone behind this request.
  else if (isChangeUnderWay(context)) return untilChangeEnds(context).then(() => runRequest(dependencies, request));
  // Even telling what a long text means can be slow, so that is left to its lane.
  if (runInLane && isSlowToRead(request, context)) return runInLane(request.file ? "file" : "history", request);
  const invocation = resolve(request, context, openQuestion(context), t);
  if (!("handler" in invocation)) return addressedTo(caller, invocation);
  const lane = runInLane && chooseLane(request, context, invocation);
  if (lane) return runInLane(lane, lane === "file" ? request : { ...request, file: undefined });
  if (runInLane) await readLongSyllabusAhead(context);
  const resolveAfresh = () => resolve(request, context, undefined, t);
  return addressedTo(
    caller,
    await runSteps({ context, request, t, operator, log, invocation, resolveAfresh, ...platforms }),
  );
}
