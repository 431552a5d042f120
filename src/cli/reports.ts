import { text } from "node:stream/consumers";
import { renderText } from "../adapters/terminal/render.js";
import { wholePlanLines } from "../commands/exam/plan-view.js";
import { planReport } from "../formats/plan.js";
import { retentionReport } from "../formats/report.js";
import { readRequest } from "../formats/request.js";
import { planFor, prospectsFor } from "../study/plan.js";
import { applyBatch } from "../study/requests.js";
import { beginVisit } from "../study/visit.js";
import { type App, callerNamed } from "./app.js";

function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function report({ study }: App, user: string): void {
  printJson(retentionReport(beginVisit(study, callerNamed(user)), user));
}

export async function request({ study }: App, user: string): Promise<void> {
  const { studentName = user, target, batchFor } = readRequest(await text(process.stdin));
  const visit = beginVisit(study, callerNamed(studentName));
  if (batchFor) applyBatch(visit, batchFor(visit));
  printJson(retentionReport(visit, studentName, target));
}

export async function plan({ study }: App, user: string, isJson: boolean): Promise<void> {
  const visit = beginVisit(study, callerNamed(user));
  const [made, prospects] = [await planFor(visit), await prospectsFor(visit)];
  if (isJson) printJson(planReport(visit, made, prospects));
  else process.stdout.write(`${renderText({ lines: wholePlanLines(visit, made, prospects) }, false)}\n`);
}
