import { LIMITS } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { refusal } from "../../core/refusal.js";
import { tidy } from "../../core/text.js";
import { isSameName, nameKey } from "../../parsing/names.js";
import type { Paper } from "../../planning/level.js";
import type { Day } from "../../scheduling/day.js";
import { encodeMark } from "../../scheduling/mark.js";
import { paperRows, type StoredPaper, savePaper } from "../../store/papers.js";
import type { Topic } from "../../store/topics.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { record } from "../core/journal.js";
import { allPapers, readTopics } from "../core/records.js";
import { transactWithUndo } from "../core/transact.js";

export type { StoredPaper };

export interface PaperList {
  today: Day;
  /** Latest first. */
  papers: StoredPaper[];
}

export interface RemovedPaper {
  paper: StoredPaper;
  changeId?: number;
}

export function addPapers(change: Change, papers: readonly Paper[]): StoredPaper[] {
  const { context } = change;
  if (papers.length > 0 && allPapers(context).length + papers.length > LIMITS.papers)
    throw refusal("paper.tooMany", { most: LIMITS.papers });
  return papers.map((paper) => {
    const id = savePaper(dbOf(context), context.student.id, paper);
    record(change, { kind: "paper", id });
    return { ...paper, id };
  });
}

export function editPaper(change: Change, paper: StoredPaper, patch: Partial<Paper>): void {
  record(change, { kind: "paper", id: paper.id, former: paper });
  savePaper(dbOf(change.context), change.context.student.id, { ...paper, ...patch }, paper.id);
}

export function dropPaper(change: Change, paper: StoredPaper): void {
  record(change, { kind: "paper", id: paper.id, former: paper });
  paperRows.remove(dbOf(change.context), { id: paper.id });
}

export function paperWithId(context: StudentContext, paperId: number): StoredPaper | undefined {
  return allPapers(context).find(({ id }) => id === paperId);
}

/** The topics that a paper may have covered. */
export function topicsFor(context: StudentContext, { subject }: Paper): Topic[] {
  return readTopics(context).filter((topic) => !subject || isSameName(topic.subject, subject));
}

/** Equal for two records of one sitting. */
export function paperKey({ subject, name, day, mark }: Paper): string {
  return nameKey([subject, name, day, encodeMark(mark)].join("\n"));
}

/** Those that the student lacks. Each stored paper answers for one. */
export function unseenPapers(context: StudentContext, incoming: readonly Paper[]): Paper[] {
  const unclaimed = incoming.length > 0 ? allPapers(context).map(paperKey) : [];
  return incoming.filter((paper) => {
    const index = unclaimed.indexOf(paperKey(paper));
    if (index >= 0) unclaimed.splice(index, 1);
    return index < 0;
  });
}

/** Undefined once it has gone. The marks that it gave to topics stay. */
export function removePaper(context: StudentContext, paperId: number): RemovedPaper | undefined {
  return transactWithUndo(context, (change) => {
    const paper = paperWithId(context, paperId);
    if (!paper) return undefined;
    dropPaper(change, paper);
    return { paper, undoLabel: message("undo.label.paperRemoved", { name: paper.name }) };
  });
}

/** Those that `text` names in full, or else those that hold all of its words. No text means all. */
export function papersNamed(context: StudentContext, text: string): PaperList {
  const plain = tidy(text.replaceAll(">", " "));
  const words = plain.split(" ").filter(Boolean).map(nameKey);
  const all = allPapers(context).toReversed();
  const exact = all.filter(({ subject, name }) =>
    [name, subject, `${subject} ${name}`].some((own) => plain && isSameName(own, plain)),
  );
  const holdsWords = ({ subject, name }: Paper): boolean => {
    const own = `${subject} ${name}`.split(" ").map(nameKey);
    // The 1 of `Paper 1` is not that of 2021.
    return words.every((word) => own.some((other) => (/\d/.test(word) ? other === word : other.startsWith(word))));
  };
  return { today: context.today, papers: exact.length > 0 ? exact : all.filter(holdsWords) };
}
