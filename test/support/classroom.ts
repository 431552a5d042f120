import { upload } from "./files.js";
import { World } from "./world.js";

export const NAMES = ["Ann Lee", "Bo Chen", "Cy Diaz", "Di Evans", "Ed Fox", "Flo Gray"];

export const SYLLABUS = `Topic,Question,Answer,Wrong 1
Atoms,Where are protons?,Nucleus,Shell
Moles,What is the unit of amount?,Mole,Gram
Rates,,,`;

/** A teacher's course with its followers. Each person is as they are in private, and has a self that is `inGroup`. */
export async function classroom(platform, count = NAMES.length) {
  const world = await World.open(platform);
  const person = (id, name, isAdmin = false) =>
    Object.assign(world.person(id, { name }), {
      inGroup: world.person(id, { name, groupChat: { id: "700", isAdmin } }),
    });
  const teacher = person(1, "Teacher", true);
  const posted = await teacher.inGroup.send("/course new Chemistry", upload(SYLLABUS));
  const students = NAMES.slice(0, count).map((name, index) => person(11 + index, name));
  for (const student of students) await student.inGroup.press("Follow", { on: posted });
  return { world, teacher, students, posted, person };
}

/** Sends a gradebook, and confirms whatever names it suggests. */
export async function matched(teacher, sheet) {
  await teacher.send("/course marks", upload(sheet));
  if (teacher.last.buttons.some(({ label }) => label.startsWith("Check"))) {
    await teacher.press(/^Check/);
    await teacher.press(/^Confirm/);
  }
  return teacher.last;
}

export const marksOf = (world, person) =>
  world.services.db.$client
    .prepare(
      "select name || ' ' || value from history join topics on topics.id = topic_id where student_id = ? order by history.id",
    )
    .pluck()
    .all(world.contextOf(person).student.id);
