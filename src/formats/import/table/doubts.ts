import { message } from "../../../core/message.js";
import { excerpt } from "../../../core/text.js";
import { withRole } from "../../../parsing/column-roles.js";
import { isDateShaped } from "../file-dates.js";
import { Ambiguity } from "../reading.js";
import { layoutOf, type Table } from "./layout.js";
import { type Column, couldBePeople } from "./values.js";

/** Throws whatever the student must be asked before the table is read. */
export function checkRoles(table: Table): void {
  const { columns, roles, isChosen, isSure, grid, start, totals } = table;
  const layout = layoutOf(table);
  const having = (role: string): Column[] => columns.filter(({ index }) => roles[index] === role);
  const headingOf = ({ heading, index }: Column): string => excerpt(heading) || String(index + 1);

  const isSeveral = ({ index, heading }: Column): boolean => {
    const cells = grid.rows.slice(start).map((row) => row !== totals && row[index]?.trim());
    return new Set(cells.filter((cell) => cell && cell !== heading)).size > 1;
  };
  const people = having("student").filter(isSeveral);
  if (people[0]) {
    const without = people.reduce((all, { index }) => withRole(all, index, "skip"), roles);
    const reason = message("file.table.severalStudents", { heading: headingOf(people[0]) });
    throw new Ambiguity(reason, { about: "people", table: { ...layout, roles: without }, column: people[0].index });
  }

  const [topic] = having("topic");
  const isHeadedName = topic && !isChosen && /^(name|nombre|nome|имя)$/.test(topic.name);
  if (isHeadedName && having("mark").length > 0 && couldBePeople(topic)) {
    const reason = message("file.table.mayBePeople", {
      heading: headingOf(topic),
      names: layout.columns[topic.index]?.samples.join(", ") ?? "",
    });
    throw new Ambiguity(reason, { about: "people", table: layout, column: topic.index });
  }

  const hasNames = ["topic", "question", "subject", "section", "code"].some((role) => having(role).length > 0);
  const isUsable =
    hasNames ||
    having("mark").some(
      ({ heading, name }) => heading && !isDateShaped(heading) && !/^(marks?|score|grade)$/.test(name),
    );
  if (having("answer").length > 0 && having("question").length === 0)
    throw new Ambiguity(message("file.table.noQuestions"), { about: "columns", table: layout, isUsable: false });
  const question = { about: "columns", table: layout, isUsable } as const;
  if (!isUsable) throw new Ambiguity(message("file.table.noTopics"), question);
  if (isChosen) return;
  const twin = having("skip").find(
    ({ heading, kind }) =>
      heading &&
      kind !== "blank" &&
      columns.some((other) => roles[other.index] !== "skip" && other.heading.toLowerCase() === heading.toLowerCase()),
  );
  if (twin) throw new Ambiguity(message("file.table.twinColumns", { heading: headingOf(twin) }), question);
  if (!isSure) throw new Ambiguity(message("file.table.unsure"), question);
}
