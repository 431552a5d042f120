import { createHash } from "node:crypto";
import type Sqlite from "better-sqlite3";

// This runs between migrations 0014 and 0015. Like them it must never change once it is released, so it spells out the
// old and the new shapes itself and imports nothing else of ours.

interface OldQuestion {
  prompt: string;
  answer: string | null;
  wrongChoices: string[];
}

/** A topic's first question or note was in its own columns, and the rest were in its bank. */
interface OldTopic {
  id: number;
  name: string;
  prompt: string | null;
  answer: string | null;
  wrongChoices?: string | null;
  bankSize?: number;
  cardKey?: string | null;
}

interface NewQuestion extends OldQuestion {
  id: number;
  topicId: number;
  position: number;
}

/** A topic as it stood at one moment, in both shapes. */
interface Moment {
  topic: OldTopic;
  bank: OldQuestion[];
  questions: NewQuestion[];
}

interface OldStep {
  formerTopics?: OldTopic[];
  formerBanks?: { topicId: number; questions: OldQuestion[] }[];
  formerDays?: { day: number }[];
  formerEntries?: { id: number; source: string }[];
}

const DAY_MS = 86_400_000;
const NAME_LENGTH = 100;

const hashOf = (prompt: string): string => createHash("sha1").update(prompt).digest("base64url").slice(0, 8);

/** Whatever had no answer was a note. An answer with no prompt was given to the topic's name. */
function splitNote({ name, prompt, answer, wrongChoices }: OldTopic, bank: OldQuestion[]) {
  const first =
    prompt || answer ? [{ prompt: prompt || name, answer, wrongChoices: JSON.parse(wrongChoices ?? "[]") }] : [];
  const all: OldQuestion[] = [...first, ...bank];
  const notes = all.flatMap((each) => (each.answer ? [] : each.prompt));
  return { note: notes.join("\n\n") || null, questions: all.filter((each) => each.answer) };
}

/** Before cards had keys, one was a topic named after its question. */
function implyCardKey({ name, prompt, answer }: Omit<OldTopic, "id">): string | null {
  const front = prompt?.replace(/\s+/g, " ") ?? "";
  const isNamedSo =
    front.length > NAME_LENGTH ? name.endsWith("…") && front.startsWith(name.slice(0, -1)) : name === front;
  return answer && isNamedSo ? `word:${prompt}#0` : null;
}

function readKind(topic: OldTopic, questionCount: number) {
  const cardKey = topic.cardKey === undefined ? implyCardKey(topic) : topic.cardKey;
  if (!cardKey || questionCount !== 1) return { kind: "topic", sourceKey: null, ordinal: null };
  const [, sourceKey = cardKey, ordinal = 0] = /^(.+)#(\d{1,9})$/s.exec(cardKey) ?? [];
  return { kind: "card", sourceKey, ordinal: Number(ordinal) };
}

export function moveQuestionsToRows(client: Sqlite.Database): void {
  const studentIds = client.prepare("select id from students").pluck().all() as number[];
  let lastId = 0;
  const nextId = (): number => ++lastId;
  const [moveTopics, moveSteps] = [createTopicMover(client, nextId), createStepMover(client, nextId)];
  for (const studentId of studentIds) moveSteps(studentId, moveTopics(studentId));
  // An undo step may bring back a question that has no row now, and no new question may take its id.
  client.exec(
    `delete from sqlite_sequence where name = 'questions'; insert into sqlite_sequence values ('questions', ${lastId})`,
  );
  moveCourses(client);
}

function createTopicMover(client: Sqlite.Database, nextId: () => number): (studentId: number) => Map<number, Moment> {
  const read = client.prepare(`select id, name, prompt, answer, wrong_choices as wrongChoices, 
    card_key as cardKey, banks.questions as bank, askings from topics left join banks on topic_id = id
    where student_id = ? and (prompt is not null or answer is not null or topic_id is not null)`);
  const update = client.prepare(`update topics set note = :note, kind = :kind, source_key = :sourceKey,
    ordinal = :ordinal, question_count = :count where id = :id`);
  const insert = client.prepare(`insert into questions
    (id, topic_id, position, prompt, answer, wrong_choices, asked_at, was_wrong, missed_day) values (?, ?, ?, ?, ?, ?, ?, ?, ?)`);
  return (studentId) => {
    const moments = new Map<number, Moment>();
    for (const topic of read.all(studentId) as (OldTopic & { bank: string | null; askings: string | null })[]) {
      const [bank, askings] = [JSON.parse(topic.bank ?? "[]"), JSON.parse(topic.askings ?? "{}")];
      const { note, questions: listed } = splitNote(topic, bank);
      const questions = listed.map((question, position) => ({
        ...question,
        id: nextId(),
        topicId: topic.id,
        position,
      }));
      update.run({ id: topic.id, note, count: questions.length, ...readKind(topic, questions.length) });
      for (const { id, position, prompt, answer, wrongChoices } of questions) {
        const { at = null, wasWrong = null } = (topic.askings && askings[hashOf(prompt)]) || {};
        const record = [at, wasWrong === null ? null : Number(wasWrong), wasWrong ? Math.floor(at / DAY_MS) : null];
        insert.run(id, topic.id, position, prompt, answer, JSON.stringify(wrongChoices), ...record);
      }
      moments.set(topic.id, { topic, bank, questions });
    }
    return moments;
  };
}

/** Goes back through a student's undo steps, and works out which rows each one would have changed. */
function createStepMover(
  client: Sqlite.Database,
  nextId: () => number,
): (studentId: number, moments: Map<number, Moment>) => void {
  const list = client.prepare("select id from changes where student_id = ? order by id desc").pluck();
  const read = client.prepare("select reversal from changes where id = ?").pluck();
  const write = client.prepare("update changes set reversal = ? where id = ?");
  const given = client
    .prepare("select value ->> 'entryId' from followers, json_each(delivered) where student_id = ?")
    .pluck();
  return (studentId, moments) => {
    const givenIds = new Set(given.all(studentId));
    for (const id of list.all(studentId)) {
      const { formerBanks = [], ...step }: OldStep = JSON.parse(read.get(id) as string);
      const { formerTopics = [], formerDays, formerEntries = [] } = step;
      const taught = formerEntries.filter((entry) => entry.source === "import" && givenIds.has(entry.id));
      if (formerTopics.length + taught.length === 0 && !formerDays) continue;
      for (const entry of taught) entry.source = "teacher";

      // A step holds a row once for each time that it changed it, and the earliest is the one that comes back.
      const topics = [...new Map(formerTopics.toReversed().map((topic) => [topic.id, topic])).values()];
      const banks = new Map(formerBanks.toReversed().map(({ topicId, questions }) => [topicId, questions]));
      const [formerQuestions, addedQuestionIds]: [NewQuestion[], number[]] = [[], []];
      const details = topics.map((topic) => {
        const later = moments.get(topic.id);
        // A step that left the bank alone must not take away what a course has put there since.
        const bank = banks.get(topic.id) ?? later?.bank ?? [];
        const { note, questions: listed } = splitNote(topic, bank);
        const questions = withIds(listed, later?.questions ?? [], topic.id, nextId);
        const isSame = (one: NewQuestion, other: NewQuestion): boolean => JSON.stringify(one) === JSON.stringify(other);
        formerQuestions.push(
          ...questions.filter((one) => !later?.questions.some((other) => one.id === other.id && isSame(one, other))),
        );
        addedQuestionIds.push(
          ...(later?.questions ?? []).flatMap((one) => (questions.some((other) => other.id === one.id) ? [] : one.id)),
        );
        moments.set(topic.id, { topic, bank, questions });
        const { prompt, answer, wrongChoices, bankSize, cardKey, ...rest } = topic;
        return { ...rest, note, ...readKind(topic, questions.length) };
      });
      const days = formerDays?.map((day) => ({ clearUntilDay: null, travelDays: 0, ...day }));
      write.run(
        JSON.stringify({ ...step, formerTopics: details, formerDays: days, formerQuestions, addedQuestionIds }),
        id,
      );
    }
  };
}

/** An earlier question is the later one with its prompt, or else the one that took its place. */
function withIds(earlier: OldQuestion[], later: NewQuestion[], topicId: number, nextId: () => number): NewQuestion[] {
  const free = new Set(later);
  const take = (found: NewQuestion | undefined): number | undefined =>
    found && free.delete(found) ? found.id : undefined;
  const ids = earlier.map(({ prompt }) => take([...free].find((question) => question.prompt === prompt)));
  return earlier.map((question, position) => ({
    ...question,
    id: ids[position] ?? take(later[position]) ?? nextId(),
    topicId,
    position,
  }));
}

interface OldCourseTopic {
  name: string;
  cardKey?: string | null;
  questions?: OldQuestion[];
}

/** A class's figures know a question by the hash of its prompt, so that becomes its key. */
function moveCourseTopic({ cardKey, questions: listed, ...topic }: OldCourseTopic): object {
  const blank = { id: 0, name: topic.name, prompt: null, answer: null };
  const { note, questions } = splitNote(blank, listed ?? []);
  const only = listed?.length === 1 ? listed[0] : undefined;
  const kind = readKind(
    {
      ...blank,
      prompt: only?.prompt ?? null,
      answer: only?.answer ?? null,
      cardKey: cardKey ?? undefined,
    },
    questions.length,
  );
  return {
    ...topic,
    ...(kind.kind === "card" && kind),
    note: note ?? undefined,
    questions: listed && questions.map((question) => ({ ...question, key: hashOf(question.prompt) })),
  };
}

function rewrite<T>(client: Sqlite.Database, table: string, condition: string, change: (content: T) => object): void {
  const read = client.prepare(`select content from ${table} where id = ?`).pluck();
  const write = client.prepare(`update ${table} set content = ? where id = ?`);
  for (const id of client.prepare(`select id from ${table} where ${condition}`).pluck().all())
    write.run(JSON.stringify(change(JSON.parse(read.get(id) as string))), id);
}

function moveCourses(client: Sqlite.Database): void {
  const change = (content: { topics: OldCourseTopic[] }): object => ({
    ...content,
    topics: content.topics.map(moveCourseTopic),
  });
  rewrite(client, "course_versions", "true", change);
  rewrite(client, "drafts", "kind = 'course update'", change);
  const isChoiceWith = (path: string): string => `kind = 'course choice' and json_type(content, '${path}') = 'array'`;
  rewrite(client, "drafts", isChoiceWith("$.given"), (choice: { given: OldCourseTopic[] }) => ({
    ...choice,
    given: choice.given.map(moveCourseTopic),
  }));
  rewrite(client, "drafts", isChoiceWith("$.given.topics"), (choice: { given: { topics: OldCourseTopic[] } }) => ({
    ...choice,
    given: change(choice.given),
  }));
}
