import { coursePage } from "../../study/courses/listing.js";
import { coursePageView } from "../../views/courses/list.js";
import type { CourseAction } from "./choose.js";

export const showing: CourseAction<number> = {
  name: "show",
  role: "reader",
  perform: ({ context, request, t }, course, page) =>
    coursePageView(coursePage(context, course, request.groupChat), page, t),
};
