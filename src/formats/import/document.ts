import { type Message, message } from "../../core/message.js";
import type { CardIdentity } from "../../parsing/cards.js";
import type { IncomingEntry } from "../../study/import/bundle.js";
import type { ZipEntries } from "./archives.js";
import type { PlacedQuestion } from "./questions/file-question.js";
import type { FileReading, ListedRow, MediaLoss, ReadContext } from "./reading.js";

/** Cells, before anything is known of their headings. */
export interface Grid {
  /** Empty rows too, so that a row's index gives its number. */
  rows: string[][];
  /** The number of the first. */
  firstRowNumber: number;
  /** Given where a workbook has several. */
  sheet?: string;
  /** Of rows that name none. */
  subject?: string;
  section?: string;
  /** The format itself says that the first row is headings. */
  isHeaded?: boolean;
  /** Tabs or bars part its cells, as in a list of cards. */
  isTabbed?: boolean;
}

export interface OutlineLine {
  number: number;
  text: string;
  /** A line lies under the nearest one above it with a lower rank. */
  rank: number;
  code?: string;
  /** It is numbered and ends in a colon, as a question that its choices finish does. */
  leadsOn?: boolean;
}

export interface FileCard {
  place: Message;
  /** Outermost first. */
  deck: string[];
  front: string;
  back: string;
  /** Without it, the card is told by its front. */
  identity?: CardIdentity;
  /** Its history in its own program. */
  entries?: IncomingEntry[];
  isSuspended?: boolean;
  /** Its back may be empty on purpose, as one of Anki's may. */
  mayBePrompt?: boolean;
}

export const linePlace = (number: number): Message => message("file.place.line", { number });

/** A line that is neither a topic nor part of a question. */
export const skippedNote = (number: number): ListedRow => ({
  place: linePlace(number),
  cause: message("file.skipped.note"),
});

/** What a format holds, before it is understood as topics and marks. */
export interface Document {
  grids?: Grid[];
  outline?: OutlineLine[];
  /** The cards that each row gives. */
  cards?: FileCard[][];
  questions?: PlacedQuestion[];
  skipped?: ListedRow[];
  lostEquationCount?: number;
  mediaLosses?: MediaLoss[];
}

/** A reader of another program's own records gives a finished reading. */
export type Content = Document | FileReading;

/** One format. */
export interface Reader<Source> {
  /** Where that is more than for other files. */
  mostBytes?: number;
  claims: (source: Source, context: ReadContext) => boolean;
  /** It gives undefined for a file that turns out not to be its own. */
  read: (source: Source, context: ReadContext) => Content | undefined | Promise<Content | undefined>;
}

export type TextReader = Reader<string>;
export type ZipReader = Reader<ZipEntries>;
