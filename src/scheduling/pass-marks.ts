import { isSameName } from "../parsing/names.js";
import { RULE_SETS, type Rules } from "./rules.js";

export const LOWEST_PASS_MARK: number = 30;
export const HIGHEST_PASS_MARK: number = 90;

export interface SubjectPassMark {
  subject: string;
  passMark: number;
}

export interface StudentRules extends Rules {
  subjectPassMarks: readonly SubjectPassMark[];
}

export function ownPassMark({ subjectPassMarks }: StudentRules, subject: string): SubjectPassMark | undefined {
  return subjectPassMarks.find((own) => own.subject === subject || isSameName(own.subject, subject));
}

/** The rules that grade a topic: the student's, with the pass mark of its subject where that has one. */
export function rulesFor(rules: StudentRules, { subject }: { subject: string }): Rules {
  const own = ownPassMark(rules, subject);
  return own ? { ruleSet: rules.ruleSet, passMark: own.passMark, startingEase: rules.startingEase } : rules;
}

/** The lowest percentage that passes, which some rule sets fix whatever the student has chosen. */
export function passMarkInForce({ ruleSet, passMark }: Rules): number {
  return RULE_SETS[ruleSet].bands(passMark)[2] ?? passMark;
}

/** Whether the same history could give another schedule. */
export function regrades(before: StudentRules, after: StudentRules): boolean {
  const gradingOf = ({ ruleSet, passMark, subjectPassMarks, startingEase }: StudentRules): string =>
    JSON.stringify([ruleSet, passMark, subjectPassMarks, startingEase]);
  return gradingOf(before) !== gradingOf(after);
}
