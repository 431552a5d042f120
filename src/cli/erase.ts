import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { OperatorError } from "../core/operator-error.js";
import { english } from "../language/translator.js";
import { flushLog } from "../store/connection.js";
import { eraseStudent, storedDataOf } from "../study/account/erase.js";
import { otherAccounts } from "../study/account/link.js";
import { contextFor } from "../study/core/context.js";
import type { App } from "./app.js";
import { callerNamed } from "./app.js";

const READER_WAIT_MS = 10_000;
const RETRY_MS = 250;

export async function erase({ services, config }: App, user: string): Promise<void> {
  const context = contextFor(services, callerNamed(user));
  const stored = storedDataOf(context);
  if (!stored) throw new OperatorError(`${resolve(config.databasePath)} holds nothing about ${user}.`);
  const others = otherAccounts(context).map(({ platform, userId }) => ` and ${platform}:${userId}`);
  await eraseStudent(context, stored.studentId);
  console.log(
    `Erased ${user}${others.join("")}, with ${english.text("common.topicCount", { count: stored.topicCount })} and all their marks.`,
  );

  for (let waitedMs = 0; !flushLog(services.db); waitedMs += RETRY_MS) {
    if (waitedMs >= READER_WAIT_MS)
      throw new OperatorError(
        "Another program is reading the database, so the erased text is still in the file. It goes within an hour of that program closing, while the bot runs.",
      );
    await sleep(RETRY_MS);
  }
}
