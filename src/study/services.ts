import type { Clock } from "../scheduling/study-day.js";
import type { Db } from "../store/connection.js";

/** What every use of the service needs. One is made at start-up. */
export interface Services {
  db: Db;
  clock: Clock;
  defaultZone: string;
}
