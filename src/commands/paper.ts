import type { Reply } from "../chat/reply.js";
import { replacing } from "../chat/reply.js";
import { message } from "../core/message.js";
import { tidy } from "../core/text.js";
import { draftsOf } from "../study/conversation/drafts.js";
import { askPaperTopics, logItems } from "../study/marks/log.js";
import { readPaperItems } from "../study/marks/paper-items.js";
import { papersNamed, removePaper } from "../study/papers/papers.js";
import { logResultView } from "../views/marks/questions.js";
import {
  noPapersView,
  paperListView,
  paperName,
  paperRemovedView,
  pickPaper,
  removePaperButton,
  tickPaperTopics,
  turnPaperPage,
  whichPaperView,
} from "../views/papers.js";
import type { CommandCall, Option } from "./define.js";
import { defineCommand, type Feature, onPress } from "./define.js";

const MOST_SUGGESTIONS = 25;

/** The text that narrowed a list, which may not fit in its buttons. */
const searches = draftsOf<string>("papers", 4);

const suggest: Option["suggest"] = (context, typed) =>
  [...new Set(papersNamed(context, typed).papers.map(paperName))].slice(0, MOST_SUGGESTIONS);

function show({ context, t }: CommandCall, view: typeof paperListView, typed: string): Reply {
  const text = tidy(typed);
  const list = papersNamed(context, text);
  if (list.papers.length === 0) return noPapersView(text, t);
  return view(list, { draftId: text ? searches.keep(context, text) : 0, page: 0 }, t);
}

function turning(kind: typeof turnPaperPage, view: typeof paperListView) {
  return onPress(kind, ({ context, t }, position) => {
    const list = papersNamed(context, searches.find(context, position.draftId)?.content ?? "");
    return replacing(list.papers.length > 0 ? view(list, position, t) : noPapersView("", t));
  });
}

export const paper: Feature = {
  name: "paper",
  description: message("paper.description"),
  example: message("paper.add.example"),
  implied: "add",
  subcommands: [
    defineCommand({
      name: "list",
      description: message("paper.list.description"),
      example: message("paper.list.example"),
      options: { subject: { description: message("paper.list.option") } },
      run: (call, { subject }) => show(call, paperListView, subject),
    }),
    defineCommand({
      name: "add",
      description: message("paper.add.description"),
      example: message("paper.add.example"),
      details: [message("paper.add.details")],
      takesMarks: true,
      options: {
        paper: {
          description: message("paper.add.option.paper"),
          isRequired: true,
          ask: { question: message("paper.add.question"), example: message("paper.add.answer"), isLong: true },
        },
        breakdown: { description: message("paper.add.option.breakdown") },
      },
      run: ({ context, t }, args) => {
        // A typed answer comes whole, and a breakdown may be on the lines below.
        const [line = "", ...rest] = args.paper.trim().split(/->|→|\n/);
        return logResultView(logItems(context, readPaperItems(context, line, [...rest, args.breakdown].join("\n"))), t);
      },
    }),
    defineCommand({
      name: "remove",
      description: message("paper.remove.description"),
      example: message("paper.remove.example"),
      options: { name: { description: message("paper.remove.option"), suggest } },
      run: (call, { name }) => {
        const [only, another] = papersNamed(call.context, name).papers;
        return only && !another && name.trim()
          ? paperRemovedView(removePaper(call.context, only.id), call.t)
          : show(call, whichPaperView, name);
      },
    }),
  ],
  actions: [
    turning(turnPaperPage, paperListView),
    turning(pickPaper, whichPaperView),
    onPress(removePaperButton, ({ context, t }, { paperId }) => paperRemovedView(removePaper(context, paperId), t)),
    // The receipt stays, with its Undo.
    onPress(tickPaperTopics, ({ context, t }, { paperId }) => ({
      ...logResultView(askPaperTopics(context, paperId), t),
      replaces: false,
    })),
  ],
};
