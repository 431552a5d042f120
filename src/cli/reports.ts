import { text } from "node:stream/consumers";
import { renderText } from "../adapters/terminal/render.js";
import { planReport } from "../formats/plan.js";
import { retentionReport } from "../formats/report.js";
import { readRequest } from "../formats/request.js";
import { translatorFor } from "../language/languages.js";
import { applyBatch } from "../study/marks/batch.js";
import { planPage } from "../study/progress/plan-page.js";
import { planReportDataOf, reportDataOf } from "../study/progress/report.js";
import { wholePlanLines } from "../views/exams/plan-lines.js";
import { type App, contextOf } from "./app.js";

function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function report(app: App, user: string): void {
  printJson(retentionReport(reportDataOf(contextOf(app, user)), user));
}

export async function request(app: App, user: string): Promise<void> {
  const { studentName = user, target, batchFor } = readRequest(await text(process.stdin));
  const context = contextOf(app, studentName);
  if (batchFor) applyBatch(context, batchFor(context));
  printJson(retentionReport(reportDataOf(context), studentName, target));
}

export async function plan(app: App, user: string, isJson: boolean): Promise<void> {
  const context = contextOf(app, user);
  if (isJson) return printJson(planReport(await planReportDataOf(context)));
  const t = translatorFor(context.student.language);
  process.stdout.write(`${renderText({ lines: wholePlanLines(await planPage(context), t) }, false)}\n`);
}
