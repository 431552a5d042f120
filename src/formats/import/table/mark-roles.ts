import type { ColumnRole } from "../../../parsing/column-roles.js";
import { isDateShaped } from "../file-dates.js";
import type { Assignment } from "./assignment.js";
import { HEADINGS, KEYWORDS, kindOfHeading, scaleIn } from "./headings.js";
import { hasSides } from "./side-roles.js";
import { type Column, isBoundedBy, isCounting } from "./values.js";

const isNumber = ({ kind }: Column): boolean => kind === "number";
const isFigure = ({ kind }: Column): boolean => kind === "number" || kind === "score";
const holdsMarks = (column: Column): boolean => isFigure(column) || column.kind === "grade" || column.kind === "blank";
/** Whatever stands under these is meant for a mark, and is listed as bad if it is none. */
const PLAIN_HEADINGS = /^(marks?|score|grade|percent(age)?|%|marks obtained)$/;
const SUMMARY_HEADING = /\b(total|sum|overall|final|current|unposted)\b/;

/** Nothing says that it holds anything else. */
function mayHoldMarks(column: Column): boolean {
  const { name, heading, kind } = column;
  // A note in French or German is a mark, and a report card has a column a term.
  if (kind === "score" && /^(note|(term|semester) ?\d)$/.test(name)) return true;
  if (name === "note" && scaleIn(heading)) return true;
  const isOther =
    kindOfHeading(name) !== undefined ||
    (KEYWORDS.notMarks.test(name) && !KEYWORDS.test.test(name)) ||
    /\b(no|number|id|date)\b/.test(name);
  return isFigure(column) && !isOther && !(isNumber(column) && isCounting(column) && !scaleIn(heading));
}

/** `Score 2` and `Score 3` beside `Score 1`. */
export function giveNumberedFellows(roles: Assignment, role: ColumnRole): void {
  const stem = /^(\D+)\d$/.exec(roles.holder(role)?.name ?? "")?.[1];
  if (stem) roles.give(role, ({ name }) => name.replace(/\d+$/, "") === stem);
}

/** Marks and their totals, where the headings name them. */
export function giveNamedMarks(roles: Assignment): void {
  const dated = roles.free(({ heading }) => isDateShaped(heading));
  if (dated.length > 0 && !roles.holder("date") && !roles.holder("mark")) roles.give("mark", dated);

  const fits = (column: Column): boolean =>
    holdsMarks(column) || (PLAIN_HEADINGS.test(column.name) && !hasSides(roles));
  const isLoosely = (pattern: RegExp) => (column: Column) =>
    pattern.test(column.name) &&
    !KEYWORDS.notMarks.test(column.name.replace(/^(no|num|number)( of)? /, "")) &&
    isFigure(column);
  const [obtained] = roles.free(isLoosely(KEYWORDS.obtained));
  const mark =
    obtained ??
    roles.headed(HEADINGS.mark, (column) => fits(column) && (column.kind !== "grade" || !hasSides(roles))) ??
    roles
      .free(isLoosely(KEYWORDS.mark))
      .find(
        ({ name }) =>
          (kindOfHeading(name) ?? "answer") === "answer" &&
          !/\b(max\w*|possible|available|full)\b/.test(name) &&
          !/^total (marks|points)/.test(name),
      );
  // Beside "Marks obtained", plain "Marks" is what there was to get.
  const available = obtained && roles.headed(["marks", "mark", "points"], (column) => isBoundedBy(obtained, column));
  const named = roles.headed(HEADINGS.outOf.filter((name) => !available || !/questions|attempted/.test(name)));
  const counted = roles.holder("mark") ?? mark;
  const loose = roles
    .free(isLoosely(KEYWORDS.outOf))
    .find((column) => column !== counted && counted && isBoundedBy(counted, column));
  const total = roles.holder("outof") ?? named ?? available ?? loose;
  const percent = roles.headed(HEADINGS.percent, fits);
  const isPercentInstead =
    percent && (!total || (mark && isNumber(mark) && !isBoundedBy(mark, total) && percent.kind !== "blank"));
  roles.give("mark", (isPercentInstead ? percent : (mark ?? percent)) ?? roles.headed(HEADINGS.grade, fits));
  // Beside "Max", "Total" is what was got.
  const got = total && roles.headed(["total"], (column) => column !== total && isBoundedBy(column, total));
  if (total?.name !== "total") roles.give("mark", got);

  const chosen = roles.holder("mark");
  if (!chosen || chosen === percent) return;
  roles.give("outof", total);
  giveNumberedFellows(roles, "mark");
  giveNumberedFellows(roles, "outof");
  if (!total)
    roles.give("incorrect", roles.headed(HEADINGS.incorrect) ?? roles.free(isLoosely(/\b(wrong|incorrect)\b/))[0]);
}

/** Marks and their totals, where only the values show them. */
export function giveUnnamedMarks(roles: Assignment): void {
  const named = roles.holder("mark");
  if (named) {
    const isOpen =
      isNumber(named) &&
      !scaleIn(named.heading) &&
      !isDateShaped(named.heading) &&
      !roles.holder("incorrect") &&
      !HEADINGS.percent.includes(named.name);
    const [next] = roles.free(({ index }) => index === named.index + 1);
    if (isOpen && next && mayHoldMarks(next) && !KEYWORDS.test.test(next.name) && isBoundedBy(named, next))
      roles.suppose("outof", next);
    return;
  }
  const candidates = roles.free((column) => mayHoldMarks(column) && !SUMMARY_HEADING.test(column.name));
  const scores = candidates.filter(
    ({ kind, name, heading }) => kind === "score" || scaleIn(heading) || KEYWORDS.test.test(name),
  );
  const [mark, total, ...others] = candidates;
  const namedTotal = roles.headed(HEADINGS.outOf, isNumber);
  if (scores.length > 0) roles.give("mark", scores);
  else if (mark && total && isBoundedBy(mark, total)) {
    // Two bare columns after a name are a score and its total, but under headings they could be anything.
    const assign = mark.heading || others.length > 0 ? roles.suppose : roles.give;
    assign("mark", mark);
    assign("outof", total);
  } else if (mark && !mark.heading && !total) roles.give("mark", mark);
  else roles.suppose("mark", mark);
  if (roles.holder("mark")) roles.give("outof", namedTotal);
}

/** For a table with a column a test. Where a row says what each is out of, only those that it gives a total count. */
export function testColumns(roles: Assignment, totals: readonly string[] | undefined): Column[] {
  return roles.free((column) =>
    totals
      ? Number.parseFloat(totals[column.index] ?? "") > 0 &&
        !SUMMARY_HEADING.test(column.name.replace(/final (exam|test)/, ""))
      : isFigure(column) &&
        !kindOfHeading(column.name) &&
        !/\b(id|number|no|average|avg|rank|total|overall)\b/.test(column.name) &&
        column.heading !== "",
  );
}
