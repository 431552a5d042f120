import { optionInEnglish } from "../../parsing/glossary.js";
import type { Exam } from "../../planning/exam.js";
import type { Section } from "../../planning/topic.js";
import type { ExamRow } from "../../store/exams.js";
import type { StudentContext, Topic } from "../core/context.js";
import { readPlaces } from "../core/records.js";
import { isIn, type Part, partNamed, partsLike, readPart, sectionsAmong, subjectsAmong } from "../syllabus/parts.js";
import { EVERY_SUBJECT } from "./exams.js";

/** What an exam covers, as it is stored. */
export type ExamScope = Pick<ExamRow, "subjects" | "sections">;

export const WHOLE_SYLLABUS: ExamScope = { subjects: [EVERY_SUBJECT], sections: [] };

const ONE_OF_SEVERAL_PAPERS = /\b(paper|unit|part|module|component|p) ?(\d|one|two|three)\b/i;

export function scopeOfParts(parts: readonly Partial<Section>[]): ExamScope {
  const subjects = [...new Set(parts.flatMap(({ subject = "", section }) => (section ? [] : subject)))];
  const sections = parts.flatMap(({ subject = "", section }) =>
    section && !subjects.includes(subject) ? { subject, section } : [],
  );
  return { subjects, sections };
}

/** The subjects and sections that a student has listed. `Paper 1` is that of the subject in the exam's name, if any. */
export function readExamScope(context: StudentContext, name: string, text: string): ExamScope {
  if (/^(all|everything)$/.test(optionInEnglish(text))) return WHOLE_SYLLABUS;
  const topics = readPlaces(context);
  const items = partNamed(topics, text)
    ? [text]
    : text.split(/[,;]/).flatMap((item) => (partNamed(topics, item) ? item : item.split(/ (?:and|&|y|e|и) /)));
  const parts = items.filter((item) => item.trim()).map((item) => readPart(topics, item));
  const named = subjectsHintedBy(topics, name);
  return scopeOfParts(
    parts.flatMap((part) => {
      if (part.subject !== undefined) return part;
      const sections = sectionsAmong(topics.filter((topic) => isIn(part, topic)));
      const own = sections.filter(({ subject }) => named.some((hinted) => hinted.subject === subject));
      return own.length > 0 ? own : sections;
    }),
  );
}

const holds = (name: string, words = ""): boolean => ` ${name.toLowerCase()} `.includes(` ${words.toLowerCase()} `);

function subjectsNamedBy(topics: readonly Topic[], name: string): Part[] {
  const subjects = subjectsAmong(topics);
  const whole = partNamed(topics, name);
  if (whole && !whole.section) return [whole];
  const within = subjects.filter(({ subject }) => holds(name, subject));
  const near = partsLike(subjects, name);
  return within.length > 0 ? within : near.length === 1 ? near : [];
}

/** Those that an exam's name spells out, or else that one of its words may stand for. */
export function subjectsHintedBy(topics: readonly Topic[], name: string): Part[] {
  const named = subjectsNamedBy(topics, name);
  const subjects = subjectsAmong(topics);
  return named.length > 0 ? named : [...new Set(name.split(" ").flatMap((word) => partsLike(subjects, word)))];
}

/** What an exam's name says that it covers. Where that is only a guess, the student should be asked. */
export function guessExamScope(context: StudentContext, name: string): { scope: ExamScope; isSure: boolean } {
  const topics = readPlaces(context);
  const isSubjectSure = subjectsNamedBy(topics, name).length > 0;
  const subjects = subjectsHintedBy(topics, name);
  const isHinted = (topic: Topic): boolean => subjects.length === 0 || subjects.some((part) => isIn(part, topic));
  const sections = sectionsAmong(topics.filter(isHinted));
  const namedSections = sections.filter(({ subject, section }) => section !== subject && holds(name, section));
  if (namedSections.length > 0) return { scope: scopeOfParts(namedSections), isSure: isSubjectSure };

  const isOnePaper = ONE_OF_SEVERAL_PAPERS.test(name);
  if (subjects.length > 0)
    return { scope: scopeOfParts(subjects), isSure: isSubjectSure && !(isOnePaper && sections.length > 1) };
  const hasChoice = subjectsAmong(topics).length > 1 || sections.length > 1;
  // No subject has the exam's name, so it covers nothing until the student answers.
  return isOnePaper && hasChoice
    ? { scope: { subjects: [name], sections: [] }, isSure: false }
    : { scope: { subjects: [], sections: [] }, isSure: true };
}

export function isChosen({ subjects, sections = [] }: Exam, { subject = "", section }: Part): boolean {
  return section
    ? sections.some((own) => own.subject === subject && own.section === section)
    : (subjects?.includes(subject) ?? false);
}

/** A section takes the place of its whole subject, and the other way round. The last part cannot be taken out. */
export function scopeWithToggled(exam: Exam, part: Part): ExamScope {
  const chosen: Partial<Section>[] = [
    ...(exam.subjects ?? []).map((subject) => ({ subject })),
    ...(exam.sections ?? []),
  ];
  const others = chosen.filter(
    ({ subject, section }) => subject !== part.subject || (section && part.section && section !== part.section),
  );
  return scopeOfParts(isChosen(exam, part) && others.length > 0 ? others : [...others, part]);
}
