import { z } from "zod";
import type { Button } from "../../chat/reply.js";
import type { Course } from "../../study/courses/reach.js";
import type { ButtonKind, NumberButton } from "../buttons.js";
import { defineButton, whole } from "../buttons.js";

const PAGES = ["home", "tests", "test", "close", "students", "student", "file", "weekly"] as const;
const ROLE_STEPS = ["list", "pick", "offer", "make", "doubt", "remove", "dismiss", "drop", "end", "detach"] as const;

export type MarkbookPage = (typeof PAGES)[number];
export type RoleStep = (typeof ROLE_STEPS)[number];

/** `at` is the id of a test or a student, the number of a page, or for `weekly` the choice. */
export const openMarkbook: ButtonKind<{ courseId: number; page: MarkbookPage; at: number }> = defineButton("c-book", {
  courseId: whole,
  page: z.enum(PAGES),
  at: whole,
});

/** `at` is the id of a follower or a teacher, the number of a page, or for `end` and `detach` the day of asking. */
export const takeRoleStep: ButtonKind<{ courseId: number; step: RoleStep; at: number }> = defineButton("c-role", {
  courseId: whole,
  step: z.enum(ROLE_STEPS),
  at: whole,
});

export const cancelCourseStep: NumberButton = defineButton("c-no", {}, { audience: "caller" });

export const markbookButton = (label: string, { id }: Course, page: MarkbookPage, at = 0): Button =>
  openMarkbook.button(label, { courseId: id, page, at });

export const roleButton = (label: string, { id }: Course, step: RoleStep, at = 0): Button =>
  takeRoleStep.button(label, { courseId: id, step, at });
