import { renderMessage } from "../dist/adapters/telegram/render.js";
import { inputOf } from "../dist/chat/request.js";
import { createPlatformQueue } from "../dist/delivery/platform-queue.js";
import { createDispatcher } from "../dist/dispatch/dispatcher.js";
import { MINUTE_MS } from "../dist/scheduling/day.js";
import { openDatabase } from "../dist/store/connection.js";
import { createRollCall } from "../dist/study/groups/roll-call.js";
import { createServices } from "../dist/study/start.js";
import { onCleanup } from "../test/support/cleanup.js";
import { grouped, medians, ms, type Result, underMs, underMsAboveFloor, withinTimes } from "./measure.js";
import { planTime } from "./plan.js";
import { addStudents, callerOf, DUE_LIST, NOW, RECEIPT, TODAY, TOPICS_EACH, topicName } from "./population.js";

const RUNS = 2_500;
const MEMBERS_PER_PAGE = 15;

const fail = ({ err }: { err?: unknown }): never => {
  throw err;
};
const log = { info: () => undefined, warn: fail, error: fail };
const groupChat = {
  platform: "telegram",
  chatId: "-1",
  title: "",
  channel: { platform: "telegram", id: null },
  isAnonymous: false,
  isAdmin: async () => false,
};
let lastEventId = 0;

function open(path: string) {
  const db = openDatabase(path);
  onCleanup(() => db.$client.close());
  const platform = { now: NOW, membersAskedAbout: 0 };
  const services = createServices(db, () => platform.now, "UTC");
  const findMember = async () => {
    platform.membersAskedAbout++;
    return { kind: "present", name: "Student" };
  };
  const rollCall = createRollCall(services, findMember);
  const dispatcher = createDispatcher({
    services,
    log,
    platforms: { wakeDelivery: () => undefined, rollCall },
    // The bot decides each request's lane, and none of those timed here may leave it.
    runInLane: () => Promise.reject(new Error("A request left the bot")),
    operator: {},
    commandsPerMinute: Infinity,
  });
  /** From request to rendered reply, which must be the right one. */
  async function send(student: number, text: string, expected: RegExp): Promise<void> {
    const request = {
      eventId: `telegram:1:${++lastEventId}`,
      caller: callerOf(student),
      message: { key: `telegram:1:1:${lastEventId}`, fingerprint: "fingerprint", writtenAt: NOW, isEdit: false },
      callerName: "Student",
      input: inputOf(text),
    };
    const reply = await dispatcher.handle(text.startsWith("/leaderboard") ? { ...request, groupChat } : request);
    const rendered = reply && renderMessage(reply).text;
    if (!rendered || !expected.test(rendered)) throw new Error(`${text} gave: ${rendered}`);
  }
  return {
    db,
    services,
    platform,
    rollCall,
    send,
    logMark: (student: number, run: number) => send(student, `/log ${topicName(run % TOPICS_EACH)} 17/20`, RECEIPT),
    due: (student: number) => send(student, "/due", DUE_LIST),
  };
}

/** A different student each run, spread over the whole database. */
const spread = (count: number, run: number, salt: number): number => 1 + ((run * 7_919 + salt) % count);

export async function commandTimes(largePath: string, smallPath: string, count: number): Promise<Result[]> {
  const [large, small] = [open(largePath), open(smallPath)];
  const client = large.db.$client;
  const insert = client.prepare(
    "insert into history (topic_id, day, source, value, recorded_at) values (?, ?, 'test', '17/20', ?)",
  );
  const update = client.prepare("update topics set ease = ease + 1, due_day = due_day + 1 where id = ?");
  const bareLog = client.transaction((topicId: number) => [
    insert.run(topicId, TODAY, NOW),
    update.run(topicId),
  ]).immediate;
  // As one text, which is the fastest way out of SQLite. Cell by cell, the read alone outlasts the whole of /due.
  const columns = client
    .prepare("select name from pragma_table_info('topics') where name != 'student_id'")
    .pluck()
    .all();
  const bareRead = client
    .prepare(`select json_group_array(json_array(${columns})) from topics where student_id = ?`)
    .raw();
  const usual = addStudents(large.db, 500);
  const veteran = addStudents(large.db, 500, TOPICS_EACH, 20);
  const hoarder = addStudents(large.db, 1, 5_000);

  // A virtual machine may drop the large file from the system's cache. Another connection touches each student first,
  // which brings them back into that cache, but not into the SQLite cache of the connection being timed.
  const [largeScout, smallScout] = [open(largePath), open(smallPath)];
  const scout = async (run: number): Promise<void> => {
    for (const salt of [1, 3_000, 5_000]) await largeScout.due(spread(count, run, salt));
    await smallScout.due(spread(count / 10, run, 0));
  };
  const due = await medians(RUNS, {
    scout,
    floor: (run) => bareRead.all(spread(count, run, 1)),
    large: (run) => large.due(spread(count, run, 5_000)),
    small: (run) => small.due(spread(count / 10, run, 0)),
    usual: (run) => large.due(usual + (run % 500)),
    veteran: (run) => large.due(veteran + (run % 500)),
  });
  // Not in turn, as each would be left to collect the other's megabytes of garbage.
  const many = {
    ...(await medians(50, { due: () => large.due(hoarder) })),
    ...(await medians(50, { floor: () => bareRead.all(hoarder) })),
  };
  const logs = await medians(RUNS, {
    scout,
    floor: (run) => bareLog(spread(count, run, 3_000) * TOPICS_EACH),
    large: (run) => large.logMark(spread(count, run, 5_000), run),
    small: (run) => small.logMark(spread(count / 10, run, 0), run),
  });
  const histories = await medians(RUNS, {
    usual: (run) => large.logMark(usual + (run % 500), Math.floor(run / 500)),
    veteran: (run) => large.logMark(veteran + (run % 500), Math.floor(run / 500)),
  });
  return [
    withinTimes("`/log`, request to rendered reply", logs.large, logs.floor, "bare insert and update", 3),
    underMsAboveFloor("`/due`, 50 topics", due.large, due.floor, "bare read", 1),
    underMsAboveFloor("`/due`, 5,000 topics", many.due, many.floor, "bare read", 30),
    withinTimes("`/log`, ten times the students", logs.large, logs.small, "with a tenth", 1.5),
    withinTimes("`/due`, ten times the students", due.large, due.small, "with a tenth", 1.5),
    withinTimes("`/log`, ten times the history", histories.veteran, histories.usual, "with a tenth", 1.5),
    withinTimes("`/due`, ten times the history", due.veteran, due.usual, "with a tenth", 1.5),
    ...(await boardTimes(large, count)),
    ...(await passTimes(large, largeScout, count / 25)),
    await planTime(),
  ];
}

async function boardTimes(
  { db: { $client: client }, send, platform }: ReturnType<typeof open>,
  count: number,
): Promise<Result[]> {
  const members = count / 20;
  client.exec(`
    insert into groups (id, platform, chat_id, title, zone) values (1, 'telegram', '-1', 'Class', 'UTC');
    insert into members (group_id, student_id, account_id, name, shares) select 1, student_id, id, 'Student', 1 from accounts where student_id % 20 = 1 limit ${members};
    with recursive ago(days) as (select 2 union all select days + 1 from ago where days < 90)
    insert into study_days (student_id, day, topic_ids, points, total_points, studied_count, streak, safe_until_day) select student_id, ${TODAY} - days, '[]', 40, 40 * (91 - days), 91 - days, 91 - days, ${TODAY} - days + 1 from members, ago;
    update study_days set total_points = 3600 + student_id, studied_count = 90, clear_until_day = day + student_id % 3 where day >= ${TODAY - 1} and student_id in (select student_id from members);
    update topics set ease = 130 + student_id / 20 % 150, interval_days = 2 + student_id / 20 % 3 + iif(student_id < 400, 10 + student_id / 5, 0)
    where student_id in (select student_id from members)`);
  const bare = client
    .prepare(
      `select student_id, sum(points) from members join study_days using (student_id) where group_id = 1 and day >= ${TODAY - 2} group by 1`,
    )
    .raw();
  const firstPage = /(🥇|Done today).*Student/s;
  const board = (name: string) => async () => {
    // A minute on, the platform's earlier answers have lapsed, so every board pays for its membership check.
    platform.now += MINUTE_MS;
    platform.membersAskedAbout = 0;
    await send(1, `/leaderboard ${name}`, firstPage);
    if (platform.membersAskedAbout < MEMBERS_PER_PAGE) throw new Error(`The ${name} board didn’t check its members`);
  };
  const outdate = client.prepare(
    "update students set board_retention_day = null where id in (select student_id from members)",
  );
  const topicSum = client.prepare(
    "select sum(ease * interval_days * last_day) from members cross join topics using (student_id) where group_id = 1 and kind = 'topic'",
  );
  const firsts = await medians(10, {
    outdate: () => outdate.run(),
    board: board("retention"),
    floor: () => topicSum.get(),
  });
  const times = await medians(40, {
    floor: () => bare.all(),
    week: board("week"),
    all: board("all"),
    retention: board("retention"),
    today: board("today"),
  });
  client.exec("update groups set weekly_goal = 20000");
  const { withGoal } = await medians(40, { withGoal: board("today") });
  platform.now = NOW;
  const floor = `${ms(times.floor)} bare weekly sum`;
  return [
    underMs(`A board of ${grouped(members)} members: week`, times.week, floor, 25),
    underMs("The same: all time", times.all, floor, 25),
    underMs("The same: retention", times.retention, floor, 25),
    underMs("The same: today", times.today, floor, 25),
    underMs("The same: today, with a weekly goal", withGoal, floor, 25),
    underMs(
      "The same: a day's first retention board",
      firsts.board,
      `${ms(firsts.floor)} bare read of their topics`,
      250,
    ),
  ];
}

async function passTimes(
  { db: { $client: client }, services, rollCall }: ReturnType<typeof open>,
  scout: ReturnType<typeof open>,
  reminders: number,
): Promise<Result[]> {
  let sent = 0;
  const send = async (_: unknown, reply: Parameters<typeof renderMessage>[0]) => {
    sent += Number(renderMessage(reply).text.includes("Today:"));
    return { kind: "sent" } as const;
  };
  const sender = {
    platform: "telegram",
    turn: async () => undefined,
    send,
    post: send,
    isAnswering: async () => true,
    findMember: async () => ({ kind: "unknown" }),
  };
  const bare = client.prepare(`select id from accounts where platform = 'telegram' and next_reminder_at <= ${NOW}`);
  const queue = createPlatformQueue(services, sender, rollCall, log);
  const idle = await medians(RUNS, { floor: () => bare.all(), pass: queue.pass });

  const chosen = `select id from students where id % 2 = 1 limit ${reminders}`;
  client.exec(
    `update students set reminder_minute = 719 where id in (${chosen}); update accounts set next_reminder_at = ${NOW} where student_id in (${chosen})`,
  );
  const touch = client.prepare("update students set unanswered_count = unanswered_count + 1 where id = ?");
  const { commit } = await medians(500, { commit: (run) => touch.run(2 * run + 2) });
  for (let index = 0; index < reminders; index++) await scout.due(2 * index + 1);
  const start = performance.now();
  await queue.pass();
  const rate = Math.round((1000 * sent) / (performance.now() - start));
  const floor = `${Math.round(1000 / commit / 2).toLocaleString("en")} a second at two bare commits each`;
  return [
    underMs("A pass with nobody due", idle.pass, `${ms(idle.floor)} bare index probe`, 1),
    {
      work: "Reminders composed and recorded, unpaced",
      figure: `${rate.toLocaleString("en")} a second`,
      floor,
      target: "1,000 a second",
      isMet: rate >= 1_000 && sent === reminders,
    },
  ];
}
