import { createHash } from "node:crypto";
import { refusal } from "../core/refusal.js";
import { clip } from "../core/text.js";
import type { Translator } from "../language/translator.js";
import { pathText } from "../parsing/names.js";
import { isoDate, MINUTE_MS } from "../scheduling/day.js";
import type { CalendarData } from "../study/import/export.js";

export async function writeCalendar({ studentId, now, days }: CalendarData, t: Translator): Promise<string> {
  // The format requires an event, and calendars refuse a file without one.
  if (days.length === 0) throw refusal("export.calendar.empty");
  const { default: createCalendar } = await import("ical-generator");
  const calendar = createCalendar({
    name: t.text("export.calendar.name"),
    prodId: { company: "Ebbing", product: "Plan" },
  });
  const owner = createHash("sha1").update(`ebbing:${studentId}`).digest("hex").slice(0, 12);
  for (const { day, entries } of days) {
    const topics = t.list(entries.map(({ topic }) => topic.name));
    const details = entries.map(({ topic, reason }) =>
      // An ICU choice cannot hold a space.
      t.text("export.calendar.entry", { topic: pathText(topic), reason: reason.replace(" ", "_") }),
    );
    calendar.createEvent({
      id: `${isoDate(day)}-${owner}@ebbing`,
      // A calendar takes a changed event only under a higher number.
      sequence: Math.floor(now / MINUTE_MS),
      stamp: new Date(now),
      start: isoDate(day),
      end: isoDate(day + 1),
      allDay: true,
      summary: clip(t.text("export.calendar.event", { topics }), 200),
      description: details.join("\n"),
    });
  }
  return `${calendar.toString()}\r\n`;
}
