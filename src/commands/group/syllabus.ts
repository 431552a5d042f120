import { command, type Line, line, type Reply, say, strong } from "../../chat/reply.js";
import type { Attachment } from "../../chat/request.js";
import type { GroupChat } from "../../core/group-chat.js";
import { Refusal } from "../../core/refusal.js";
import { plural, quote } from "../../core/text.js";
import { readInWorker } from "../../formats/import/offload.js";
import { Ambiguity } from "../../formats/import/reading.js";
import { english } from "../../language/translator.js";
import { splitExamLine } from "../../parsing/exam-line.js";
import { readName } from "../../parsing/names.js";
import { STATUSES } from "../../scheduling/retention.js";
import { readExamDay } from "../../study/exams/exams.js";
import { groupAt } from "../../study/groups/group.js";
import { classMembers } from "../../study/groups/membership.js";
import {
  adoptSyllabus,
  classStatuses,
  clearSyllabus,
  editSyllabus,
  MEMBERS_FOR_A_STATUS,
  type Syllabus,
  syllabusOf,
} from "../../study/groups/syllabus.js";
import type { IncomingTopic } from "../../study/import/bundle.js";
import type { StudentContext } from "../../study/student/context.js";
import { servicesOf } from "../../study/student/database.js";
import {
  type Command,
  defineAction,
  defineCommand,
  type Handler,
  OUTDATED,
  shared,
  shortcut,
  whole,
} from "../define.js";
import { examDateLine } from "../exam/countdown.js";
import { bytesOf } from "../import/source.js";
import { limitOffer, reminderOffer, withOffers } from "../offers.js";
import { undoButton } from "../undo.js";
import { someNames } from "../words.js";
import { adminGroupChatOf, defineAdminCommand, groupChatOf } from "./group-chat.js";

const EXAMPLE = "/group syllabus 14 May -> Chemistry > Acids; Moles";
const NO_SYLLABUS = "This group has no syllabus yet. An admin can send one, as a file or a list:";
const MOST_NAMES = 6;
const MOST_MEMBERS_ASKED_AFTER = 50;

const confirmRemoval = defineAction("unsyllabus", { askedOn: whole }, { audience: "caller" });

function examLines(context: StudentContext, { exam }: Syllabus): Line[] {
  return exam ? [line`📅 ${examDateLine(exam, context)}`] : [];
}

function syllabusView(context: StudentContext, shown: Syllabus): Reply {
  return {
    lines: [
      line`${strong("This group's syllabus")} has ${plural(shown.topics.length, "topic")}: ${someNames(shown.topics, MOST_NAMES)}.`,
      ...(shown.exam
        ? examLines(context, shown)
        : [line`An admin can add the exam's date: ${command("/group syllabus 14 May")}`]),
      ["Press Adopt to add it to your own topics. Your marks stay as they are, and stay private."],
    ],
    buttons: [[shared(shortcut("Adopt", "group adopt"))]],
    audience: "group",
  };
}

function currentView(context: StudentContext, groupChat: GroupChat): Reply {
  const current = syllabusOf(servicesOf(context), groupAt(servicesOf(context), groupChat));
  if (!current) throw new Refusal(NO_SYLLABUS, EXAMPLE);
  return syllabusView(context, current);
}

async function readTopics(
  context: StudentContext,
  file: Attachment | undefined,
  list: string,
): Promise<IncomingTopic[] | undefined> {
  if (!file && !list.trim()) return undefined;
  const { bundle, badRows } = await readInWorker(await bytesOf(file, list), context).catch((error) => {
    throw error instanceof Ambiguity
      ? new Refusal(
          `${english.textOf(error.reason)} A syllabus needs no marks, and its months can be written as words.`,
        )
      : error;
  });
  const [bad] = badRows;
  if (bad)
    throw new Refusal(
      `${english.text("file.placeAndCause", { place: bad.place, cause: bad.cause })}${badRows.length > 1 ? ` I cannot read ${plural(badRows.length - 1, "other row")} either.` : ""}`,
    );
  return bundle.topics;
}

export const syllabus: Command = defineAdminCommand(
  {
    name: "syllabus",
    description: "set the class's topics and exam date",
    example: EXAMPLE,
    file: "The topics, as a list or a spreadsheet",
    options: {
      exam: { description: "Its date, or name and date: Chemistry 14 May. Or remove and a topic, or off" },
      topics: { description: "To add some: Chemistry > Acids; Moles" },
    },
    fromText: (text) => {
      const [, exam = "", topics = ""] = /^(.*?)(?:\s*(?:->|→) *|\n|$)(.*)$/s.exec(text) ?? [];
      return { exam, topics };
    },
  },
  async ({ context, request: { file } }, groupChat, { exam, topics: list }) => {
    const [, word = "", rest = ""] = /^(?:(off|show)|remove (.+))$/i.exec(exam.trim()) ?? [];
    if (word.toLowerCase() === "off") {
      return {
        lines: [["Remove the group's syllabus? Members keep what they adopted."]],
        buttons: [[shared(confirmRemoval.button("Remove it", { askedOn: context.today }))]],
      };
    }
    if (word || !(exam || list || file)) return currentView(context, groupChat);
    if (rest) return syllabusView(context, editSyllabus(context, groupChat, { removing: rest }));
    const { name, date, subjects: afterDate } = splitExamLine(exam, context.today);
    if (exam && (file ? !date : date && afterDate))
      throw new Refusal(`${quote(exam)} should end in the exam's date.`, EXAMPLE);
    const day = date ? readExamDay(context, date, EXAMPLE) : undefined;
    // With no date in it, the first line is the start of the list.
    const topics = await readTopics(context, file, date ? list : `${exam.replace(/^\s*add /i, "")}\n${list}`);
    // A slip of the keyboard must not wipe the class's list, so only a file replaces it.
    const edit = {
      [file ? "replacing" : "adding"]: topics,
      examDay: day,
      examName: date && name ? readName(name) : undefined,
    };
    return syllabusView(context, editSyllabus(context, groupChat, edit));
  },
);

export const adopt: Command = defineCommand({
  name: "adopt",
  description: "Add the group's syllabus and exam to your own",
  example: "/group adopt",
  run: (call) => {
    const { context } = call;
    const adopted = syllabusOf(servicesOf(context), groupAt(servicesOf(context), groupChatOf(call)));
    if (!adopted) return { ...say(line`${NO_SYLLABUS} ${command(EXAMPLE)}`), audience: "caller" };
    const { changeId, newTopics } = adoptSyllabus(context, adopted);
    if (changeId === undefined) return { ...say("You have all of the group's syllabus already."), audience: "caller" };
    const kept = adopted.topics.length - newTopics;
    const reply = {
      lines: [
        [
          `Added ${plural(newTopics, "topic")} from the group's syllabus.${kept > 0 ? ` You had ${kept} already, and their marks stay.` : ""}`,
        ],
        ...examLines(context, adopted),
      ],
      buttons: [[shortcut("See the plan", "plan"), undoButton(changeId)]],
      acknowledgement: "Adopted.",
    };
    return withOffers(reply, limitOffer(context), reminderOffer(context));
  },
});

export const weak: Command = defineCommand({
  name: "weak",
  description: "See which of the syllabus's topics are fading across the group",
  example: "/group weak",
  audience: "group",
  isImpersonal: true,
  run: async (call) => {
    const services = servicesOf(call.context);
    const group = groupAt(services, groupChatOf(call));
    const current = syllabusOf(services, group);
    if (!group || !current) throw new Refusal(NO_SYLLABUS, EXAMPLE);
    const sharers = () => classMembers(services, group).filter(({ shares }) => shares);
    await call.rollCall(sharers().slice(0, MOST_MEMBERS_ASKED_AFTER));
    const statuses = await classStatuses(services, group, current, [
      ...new Set(sharers().map(({ studentId }) => studentId)),
    ]);
    const lines = STATUSES.flatMap((status) => {
      const topics = statuses.filter((topic) => topic.status === status);
      return topics.length > 0
        ? [line`• ${status}: ${someNames(topics, status === "critical" || status === "weakening" ? 12 : 3)}`]
        : [];
    });
    const terms = line`A topic shows once ${MEMBERS_FOR_A_STATUS} members who chose ${command("/group share")} have marks in it.`;
    return say(
      [strong(lines.length > 0 ? "How the group remembers its topics" : "Nothing to show yet.")],
      ...lines,
      terms,
    );
  },
});

export const syllabusActions: readonly Handler[] = [
  confirmRemoval.handle(async (call, { askedOn }) => {
    const groupChat = await adminGroupChatOf(call);
    if (Math.abs(call.context.today - askedOn) > 1) return OUTDATED;
    clearSyllabus(call.context, groupChat);
    return { ...say("The group's syllabus is removed."), replaces: true };
  }),
];
