import { expect, test } from "vitest";
import { readPause } from "../../src/parsing/pause.js";
import { dayOfDate, isoDate } from "../../src/scheduling/day.js";

// A Saturday.
const today = dayOfDate({ year: 2026, month: 12, day: 26 });

test.each([
  ["14d", "2026-12-26 2027-01-08"],
  ["for 2 weeks", "2026-12-26 2027-01-08"],
  ["until 5 Jan", "2026-12-26 2027-01-04"],
  ["2027-01-05", "2026-12-26 2027-01-04"],
  ["29 March to 9 April", "2027-03-29 2027-04-09"],
  ["From 29th Mar until 9th Apr", "2027-03-29 2027-04-09"],
  ["29 mar-9 apr", "2027-03-29 2027-04-09"],
  ["March 29 – April 9", "2027-03-29 2027-04-09"],
  ["2027-03-29 - 2027-04-09", "2027-03-29 2027-04-09"],
  ["1-9 April", "2027-04-01 2027-04-09"],
  ["April 1 to 9", "2027-04-01 2027-04-09"],
  ["29 March for 2 weeks", "2027-03-29 2027-04-11"],
  ["20 Dec to 3 Jan", "2026-12-26 2027-01-03"],
  ["tomorrow", "2026-12-27 2026-12-27"],
  ["friday", "2027-01-01 2027-01-01"],
  ["this weekend", "2026-12-26 2026-12-27"],
  ["next week", "2026-12-28 2027-01-03"],
  ["fri to mon", "2027-01-01 2027-01-04"],
])("a pause of %s is %s", (text, days) => {
  const { firstDay, lastDay } = readPause(text, { today, calendarDay: today });
  expect([firstDay, lastDay].map(isoDate).join(" ")).toBe(days);
});
