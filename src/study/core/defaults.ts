import { DEFAULT_CARD_LIMITS } from "../../planning/cards.js";
import { EVERY_DAY } from "../../scheduling/day.js";
import { DEFAULT_RULES } from "../../scheduling/rules.js";
import type { Account, Identity, Student } from "../../store/students.js";

export const NEW_STUDENT: Readonly<Student> = {
  id: 0,
  ...DEFAULT_RULES,
  zone: null,
  language: null,
  dayStartHour: 4,
  target: 0.7,
  subjectPassMarks: [],
  gradeChoices: [],
  targetGrades: [],
  bareScale: null,
  scaleAnswer: null,
  scaleAnswerCount: 0,
  dailyLimit: 3,
  weekendLimit: null,
  ...DEFAULT_CARD_LIMITS,
  restDays: 0,
  reminderMinute: null,
  reminderDays: EVERY_DAY,
  remindersOn: false,
  unansweredCount: 0,
  firstUnansweredDay: null,
  lastRemindedDay: null,
  alarms: null,
  latestMarkDay: null,
  passMarkOfferedDay: null,
  smallerDayOfferedDay: null,
  boardRetention: null,
  boardRetentionDay: null,
  unsettledChangeId: null,
  isErased: false,
};

export function newAccount({ platform, userId }: Identity): Account {
  return {
    id: 0,
    studentId: 0,
    platform,
    userId,
    getsReminders: true,
    nextReminderAt: null,
    privateChatId: null,
    unreachableAdvice: null,
    wasWarned: false,
    question: null,
    questionExpiresAt: null,
    isQuestionUnprompted: false,
  };
}
