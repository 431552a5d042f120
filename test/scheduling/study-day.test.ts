import { expect, test } from "vitest";
import { DAY_MS, isoDate } from "../../src/scheduling/day.js";
import { instantInStudyDay, studyDayAt } from "../../src/scheduling/study-day.js";

test.each([
  ["2027-01-04T03:59:00Z", "UTC", 4, "2027-01-03"],
  ["2027-01-04T04:00:00Z", "UTC", 4, "2027-01-04"],
  ["2027-01-04T00:00:00Z", "UTC", 0, "2027-01-04"],
  ["2027-01-03T22:14:00Z", "Asia/Kathmandu", 4, "2027-01-03"],
  ["2027-01-03T22:15:00Z", "Asia/Kathmandu", 4, "2027-01-04"],
  ["2027-03-14T07:59:00Z", "America/New_York", 4, "2027-03-13"],
  ["2027-03-14T08:00:00Z", "America/New_York", 4, "2027-03-14"],
  ["2027-11-07T08:59:00Z", "America/New_York", 4, "2027-11-06"],
  ["2027-11-07T09:00:00Z", "America/New_York", 4, "2027-11-07"],
])("%s in %s, with days from %i:00, is study day %s", (instant, zone, dayStartHour, date) => {
  expect(isoDate(studyDayAt(Date.parse(instant), { zone, dayStartHour }))).toBe(date);
});

test("a time that the clocks skip stays inside its study day", () => {
  const day = Date.parse("2027-03-13") / DAY_MS;
  for (const dayStartHour of [0, 1, 2, 3, 4, 5, 6]) {
    const boundary = { zone: "America/New_York", dayStartHour };
    for (const on of [day, day + 1]) expect(studyDayAt(instantInStudyDay(on, 150, boundary), boundary)).toBe(on);
  }
});
