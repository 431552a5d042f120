import type { Reply } from "../../chat/reply.js";
import type { Config } from "../../config.js";
import type { Log } from "../../core/log.js";
import type { Job } from "../../dispatch/long-work.js";
import type { Instant } from "../../scheduling/study-day.js";

/** What the bot sends to its long-work process. The settings come with every job, so that it needs no other start. */
export interface Order {
  id: number;
  job: Job;
  now: Instant;
  settings: Pick<Config, "databasePath" | "defaultZone" | "operator">;
}

export type Report =
  | { kind: "reply"; id: number; reply: Reply }
  | { kind: "wake delivery" }
  | { kind: "log"; level: keyof Log; fields: object; text: string };
