import { concatenate, present } from "../core/lists.js";
import type { MediaKind } from "../parsing/sides.js";

/**
 * A plain string is safe whoever wrote it: every renderer escapes it, and it never pings, links or formats.
 * Only the other kinds of span do anything.
 */
export type Span =
  | string
  | { kind: "strong"; text: string }
  | { kind: "command"; text: string }
  /** Several lines that are meant to be copied as one. */
  | { kind: "block"; text: string }
  | { kind: "link"; text: string; url: string }
  /** These go into the reply's files before it is sent. Where they cannot, `text` is shown. */
  | { kind: "formula"; text: string; tex: string; isDisplay: boolean }
  | { kind: MediaKind; text: string; hash: string; masks: string };

export type Line = readonly Span[];

export interface Button {
  label: string;
  data: string;
  /** Anyone may press it. Other buttons work only for the account that they were sent to. */
  isShared?: boolean;
}

export interface ReplyFile {
  kind: MediaKind | "document";
  name: string;
  bytes: Uint8Array;
  /** A question's picture or sound has one, which is the same whenever its content is. */
  key?: string;
}

/** Who may see a reply: only the student, the whole group, or either, as it concerns the caller but hides nothing. */
export type Audience = "private" | "group" | "caller";

export interface Reply {
  lines: readonly Line[];
  /** At most five rows of five. */
  buttons?: readonly (readonly Button[])[];
  file?: ReplyFile;
  sounds?: readonly ReplyFile[];
  /** The command's own, unless given. */
  audience?: Audience;
  /** Takes the place of the message whose button was pressed. */
  replaces?: boolean;
  /** What a group may be told of a reply that goes privately. A busy group gets only this of any reply that has one. */
  acknowledgement?: string;
  /** The button that the student's next plain message answers. */
  expects?: Button;
  /** It leaves the message above it in play, so that a question asked there can still be answered. */
  isFootnote?: boolean;
  /** A whole class may ask for it at once, so it goes to the private chat where a group's messages are rationed. */
  avoidsGroup?: boolean;
}

type Part = Span | Line | number;

export const MOST_IN_A_ROW: number = 5;
export const MOST_ROWS: number = 5;

export const BLANK: Line = [];

/** Nothing is sent. */
export const SILENCE: Reply = { lines: [] };

/** Lays parts out side by side. The template holds signs and spaces only, as words come from a catalogue. */
export function line(strings: TemplateStringsArray, ...parts: Part[]): Line {
  const spans: Span[] = [];
  strings.forEach((text, index) => {
    const part = parts[index] ?? "";
    spans.push(text, ...(Array.isArray(part) ? part : [typeof part === "number" ? String(part) : part]));
  });
  return mergedSpans(spans);
}

/** Joins plain texts that stand side by side. */
export function mergedSpans(spans: readonly Span[]): Line {
  const merged: Span[] = [];
  for (const span of spans) {
    const last = merged.at(-1);
    if (typeof span === "string" && typeof last === "string") merged[merged.length - 1] = last + span;
    else if (span !== "") merged.push(span);
  }
  return merged;
}

/** Whole sentences, one after another on a line. */
export function sentences(...parts: (Line | false | undefined)[]): Line {
  return mergedSpans(concatenate(present(parts).map((part, index) => (index === 0 ? part : [" ", ...part]))));
}

export function strong(text: string): Span {
  return { kind: "strong", text };
}

export function command(text: string): Span {
  return { kind: "command", text };
}

export function link(text: string, url: string): Span {
  return { kind: "link", text, url };
}

export function joined(spans: readonly Span[], separator = ", "): Line {
  return spans.flatMap((span, index) => (index === 0 ? [span] : [separator, span]));
}

export function say(...lines: (Line | string)[]): Reply {
  return { lines: lines.map((text) => (typeof text === "string" ? [text] : text)) };
}

/** A passing remark, which leaves a pressed message as it is. */
export function aside(text: Line | string): Reply {
  return { ...say(text), audience: "caller" };
}

/** Takes the place of the message whose button was pressed. */
export function replacing(reply: Reply): Reply {
  return { ...reply, replaces: true };
}

export function inRows(buttons: readonly Button[], perRow: number): Button[][] {
  return Array.from({ length: Math.ceil(buttons.length / perRow) }, (_, row) =>
    buttons.slice(row * perRow, (row + 1) * perRow),
  );
}

export function textOf(span: Span): string {
  return typeof span === "string" ? span : span.text;
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Keeps a right-to-left name from reordering the figures around it. */
export function isolated(text: string): string {
  return RIGHT_TO_LEFT.test(text) && !text.includes("\u2068") ? `\u2068${text}\u2069` : text;
}

export const isSilent = ({ lines }: Reply): boolean => lines.length === 0;
