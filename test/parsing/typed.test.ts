import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt } from "../../src/core/refusal.js";
import { readComingDay, readPastDay } from "../../src/parsing/dates.js";
import { splitLogLine } from "../../src/parsing/log-line.js";
import { readMark } from "../../src/parsing/marks.js";
import { mayMean, nameKey, readPath, readPathList } from "../../src/parsing/names.js";
import { readTimeOfDay, readWeekdays } from "../../src/parsing/times.js";
import { readTimestamp } from "../../src/parsing/timestamps.js";
import { readZones } from "../../src/parsing/zones.js";
import { DAY_MS, isoDate } from "../../src/scheduling/day.js";

const today = Date.parse("2027-01-06") / DAY_MS;
const wednesday = { today, calendarDay: today };

test.each([
  ["today", "2027-01-06"],
  ["yesterday", "2027-01-05"],
  ["monday", "2027-01-04"],
  ["wed", "2027-01-06"],
  ["on Thursday", "2026-12-31"],
  ["3 Dec", "2026-12-03"],
  ["Dec 3rd", "2026-12-03"],
  ["7 Jan", "2026-01-07"],
  ["3 days ago", "2027-01-03"],
  ["2026-12-03", "2026-12-03"],
  ["25/12/2026", "2026-12-25"],
  ["12/25/26", "2026-12-25"],
  ["29 Feb", "2024-02-29"],
])("looking back from a Wednesday, %s is %s", (text, date) => {
  expect(isoDate(readPastDay(text, wednesday).day)).toBe(date);
});

test.each([
  ["tomorrow", /future/],
  ["next monday", /future/],
  ["2027-01-07", /future/],
  ["31 Feb", /no such date/],
  ["2026-13-01", /no such date/],
  ["3/4/2026", /day-first or month-first/],
  ["sat exam", /as a date/],
])("%s is refused as a mark's date", (text, cause) => {
  expect(() => readPastDay(text, wednesday)).toThrow(cause);
});

test("in the small hours, the date on the wall means now, and tomorrow is still the future", () => {
  const night = { today, calendarDay: today + 1 };
  for (const text of ["7 Jan", "2027-01-07", "thursday"]) expect(readPastDay(text, night).day).toBe(today);
  expect(() => readPastDay("tomorrow", night)).toThrow(/future/);
});

test.each([
  ["14 May", "2027-05-14"],
  ["5 Jan", "2028-01-05"],
  ["friday", "2027-01-08"],
  ["wednesday", "2027-01-13"],
  ["in 3 weeks", "2027-01-27"],
])("looking ahead, %s is %s", (text, date) => {
  expect(isoDate(readComingDay(text, wednesday))).toBe(date);
});

test.each([
  ["2026-12-03", "2026-12-03"],
  ["2026-12-03T00:00:00Z", "2026-12-03"],
  ["2026-12-03T00:00:01Z", "2026-12-02"],
  ["2026-12-03T09:00:00+00:00", "2026-12-03"],
  ["2026-12-03 02:00", "2026-12-02"],
])("in New York, the timestamp %s is study day %s", (text, date) => {
  expect(isoDate(readTimestamp(text, { zone: "America/New_York", dayStartHour: 4 }))).toBe(date);
});

test.each([
  ["Karachi", ["Asia/Karachi"]],
  ["asia/kolkata", ["Asia/Kolkata"]],
  ["london", ["Europe/London"]],
  ["London, Canada", ["America/Toronto"]],
  ["São Paulo", ["America/Sao_Paulo"]],
  ["Pakistan", ["Asia/Karachi"]],
  ["Hyderabad", ["Asia/Kolkata", "Asia/Karachi"]],
  ["IST", ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]],
  ["california", ["America/Los_Angeles"]],
  ["UTC+5", ["Etc/GMT-5"]],
  ["+05:45", ["Asia/Kathmandu"]],
])("the place %s is %j", (text, zones) => {
  expect(readZones(text, 1_800_000_000_000).zones).toEqual(zones);
});

test.each(["XYZ", "Mars/Olympus", "UTC+30", ""])("%j is no zone", (text) => {
  expect(() => readZones(text, 0)).toThrow(/don’t know the time zone/);
});

test("times and weekdays", () => {
  expect(["18:30", "6.30pm", "12am", "7", "0830", "noon"].map(readTimeOfDay)).toEqual([1110, 1110, 0, 420, 510, 720]);
  for (const text of ["24:00", "18:60", "13pm", "soon"]) expect(() => readTimeOfDay(text)).toThrow(/isn’t a time/);
  const days = ["mon-fri", "sat, sun", "fri to mon", "tuesdays and thursdays", "none"].map((text) =>
    readWeekdays(text, ""),
  );
  expect(days).toEqual([0b0011111, 0b1100000, 0b1110001, 0b0001010, 0]);
});

test("names match without regard to case, spacing or Unicode form", () => {
  expect(nameKey("Passé  composé".normalize("NFD"))).toBe(nameKey("PASSÉCOMPOSÉ"));
  expect(nameKey("Straße")).toBe(nameKey("STRASSE"));
  expect(nameKey("ＵＮＩＴ ٣")).toBe(nameKey("unit 3"));
  expect(nameKey("Unit 1 2")).not.toBe(nameKey("Unit 12"));
});

test.each([
  ["acdis", "Acids", true],
  ["electrolysis", "Electrolysis of solutions", true],
  ["微分", "微分積分", true],
  ["Unit 1", "Unit 2", false],
  ["Unit 1", "Unit 12", false],
  ["Mitosis", "Meiosis", false],
  ["zebra", "Integration by parts", false],
])("%s may mean %s: %s", (typed, existing, verdict) => {
  expect(mayMean(nameKey(typed), nameKey(existing))).toBe(verdict);
});

test("paths and lists", () => {
  expect(readPath("Chemistry>Bonding > Ionic")).toEqual({ subject: "Chemistry", section: "Bonding", name: "Ionic" });
  expect(readPath("K_a <acids> & *bases*").name).toBe("K_a <acids> & *bases*");
  const names = (text) => readPathList(text).map(({ subject, name }) => `${subject}/${name}`);
  expect(names("acids, moles")).toEqual(["/acids", "/moles"]);
  expect(names("Acids, bases and salts")).toEqual(["/Acids, bases and salts"]);
  expect(names("Chem > Acids; Moles\n- Waves")).toEqual(["Chem/Acids", "Chem/Moles", "/Waves"]);
});

test("no typed text makes a parser do anything but read it or refuse it", () => {
  const words = fc.constantFrom(
    "acids",
    "17",
    "/",
    "20",
    "%",
    ",",
    ";",
    "\n",
    ">",
    "q4",
    "grade",
    "3 Dec",
    "-",
    " ",
    "٣",
    "out of",
    "got ",
    " and ",
    " a ",
    "😭",
    "yesterday",
    ":",
  );
  const context = { today, isExistingName: (text) => text === "acids", isGradeName: (word) => word === "a" };
  const readers = [
    readMark,
    readPathList,
    readTimeOfDay,
    (text) => readPastDay(text, wednesday),
    (text) => splitLogLine(text, context),
  ];
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: words })), (text) => {
      for (const read of readers) expect(attempt(() => read(text))).toBeDefined();
    }),
    { numRuns: 1000 },
  );
});
