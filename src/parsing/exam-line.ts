import { tidy } from "../core/text.js";
import type { Day } from "../scheduling/day.js";
import { looksLikeDate } from "./dates.js";

export interface ExamLine {
  name: string;
  date: string;
  subjects: string;
}

const LONGEST_DATE_WORDS = 5;
/** Meant as a date though it is none, such as `31 Feb`, so that it is refused as one and not taken into the name. */
const NEARLY_A_DATE =
  /^(\d{1,2}(st|nd|rd|th)? (of )?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?( \d{1,2}(st|nd|rd|th)?,?)?( \d{4})?$/i;

/** Cuts `Chemistry 14 May`, `Mocks on 14 May Physics, Maths` or `Mocks -> 14 May -> Physics` at its date. */
export function splitExamLine(text: string, today: Day): ExamLine {
  const [first = "", second, third] = text.split(/->|→/).map(tidy);
  const words = first.split(" ").slice(0, 60);
  const isDate = (part: string): boolean => looksLikeDate(part, today) || (/\d/.test(part) && NEARLY_A_DATE.test(part));
  if (third !== undefined || (second !== undefined && isDate(second)))
    return { name: first, date: second ?? "", subjects: third ?? "" };

  // The date nearest the end, at its longest: a name may hold a number or a weekday of its own,
  // and the SAT is no Saturday.
  for (let end = words.length; end > 0; end--) {
    for (let start = Math.max(end - LONGEST_DATE_WORDS, words[0] === "SAT" ? 1 : 0); start < end; start++) {
      const date = words.slice(start, end).join(" ");
      if (!isDate(date.replace(/[,:]$/, ""))) continue;
      const subjects =
        second ??
        words
          .slice(end)
          .join(" ")
          .replace(/^(for|covers|covering) /i, "");
      return {
        name: words
          .slice(0, start)
          .join(" ")
          .replace(/[,:]$| on$/i, ""),
        date: date.replace(/[,:]$/, ""),
        subjects,
      };
    }
  }
  return { name: first, date: second ?? "", subjects: "" };
}
