export type { Quality } from "./scheduling/mark.js";
export { type Curve, retentionOn } from "./scheduling/retention.js";
export { DEFAULT_RULES, type Rules } from "./scheduling/rules.js";
export { type Schedule, step, unstartedSchedule } from "./scheduling/step.js";
