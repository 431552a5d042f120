import { expect, test } from "vitest";
import { scratchFolder } from "../support/cleanup.js";
import { ebbing } from "../support/cli.js";

const NOW = ["--now", "2027-01-04T12:00:00Z"];

test("with no token it is a chat, whose reminders come and whose marks reach the report", async () => {
  const folder = scratchFolder();
  const first = await ebbing(folder, NOW, "acids 17/20\n/remind 18:00\n");
  expect(first).toMatchObject({
    code: 0,
    stderr: "",
    stdout: expect.stringContaining("ebbing setup"),
  });
  const second = await ebbing(folder, ["chat", "--now", "2027-01-05T18:30"], "3\n");
  expect(second.stdout).toMatch(/Reminder.*acids · 85%, yesterday.*in 6 days/s);

  const { stdout } = await ebbing(folder, ["report", "--db", "data/ebbing.db", "--now", "2027-01-08"]);
  expect(JSON.parse(stdout)).toEqual({
    student_id: "me",
    calculated_at: expect.stringContaining("2027-01-08T12:00"),
    minimum_retention_target: 0.7,
    topics: [
      {
        topic_id: "acids",
        name: "acids",
        subject: null,
        section: null,
        question_count: 0,
        is_card: false,
        last_reviewed: "2027-01-05",
        due_date: "2027-01-11",
        retention_score: 0.8187,
        decay_rate: 0.0667,
        target_decay_rate: 0.0594,
        easiness_factor: 2.5,
        repetition_count: 2,
        optimal_interval_days: 6,
        pass_chance: expect.closeTo(0.7, 1),
        is_due: false,
        days_until_due: 3,
        status: "stable",
        predictions: { retention_7d: 0.5134, retention_14d: 0.322, retention_30d: 0.1108, days_until_threshold: 2 },
        mastery_level: 0,
        consecutive_correct: 2,
        consecutive_incorrect: 0,
        total_reviews: 2,
        queue: "this_week",
        needs_attention: false,
      },
    ],
    not_started: [],
    papers: [],
    subjects: [],
    summary: {
      total_topics: 1,
      topics_due_today: 0,
      topics_overdue: 0,
      topics_at_risk: 0,
      topics_critical: 0,
      average_retention: 0.8187,
    },
  });
});

test("a tracker request records for its own student, with a target for that answer only", async () => {
  const folder = scratchFolder();
  const review_data = { topic_id: "Market-Failure", accuracy: 75, reviewed_at: "2027-01-03T00:00:00Z" };
  const request = { student_id: "ada", action: "update_after_review", review_data, minimum_retention_target: 0.6 };
  const answer = JSON.parse((await ebbing(folder, ["request", ...NOW], JSON.stringify(request))).stdout);
  expect(answer).toMatchObject({
    student_id: "ada",
    summary: { topics_at_risk: 0 },
    topics: [{ topic_id: "Market-Failure", is_due: true }],
  });
  const report = JSON.parse((await ebbing(folder, ["report", "--user", "ada", ...NOW])).stdout);
  expect(report.summary.topics_at_risk).toBe(1);
});

test("a Fluent batch applies once, and one bad entry stores nothing", async () => {
  const folder = scratchFolder();
  const send = (...qualities) => {
    const review_results = qualities.map((quality, index) => ({ item_id: `word_${index}`, quality }));
    return ebbing(
      folder,
      ["request", ...NOW],
      JSON.stringify({ session_id: "lesson", date: "2027-01-04", review_results }),
    );
  };
  expect(await send(4, 9)).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("review_results[1].quality"),
  });
  await send(4, 2);
  expect(JSON.parse((await send(4, 2)).stdout).topics.map((topic) => topic.total_reviews)).toEqual([1, 1]);
});

test("a bad start says how to mend it, in one line", async () => {
  const folder = scratchFolder();
  const failures = [
    [["serve"], {}, /No bot token.*ebbing setup/],
    [["report", "--db", "."], {}, /Cannot use the database.*DATABASE_PATH/],
    [["report", "--now", "soon"], {}, /--now needs/],
    [["report", "--user", "telegram:ada"], {}, /digits/],
    [["report"], { DEFAULT_TIMEZONE: "Mars" }, /DEFAULT_TIMEZONE must be a zone/],
    [["request"], {}, /isn’t valid JSON/],
  ];
  await Promise.all(
    failures.map(async ([args, env, cause]) => {
      const { code, stdout, stderr } = await ebbing(folder, args, "", env);
      expect({ code, stdout, lines: stderr.trim().split("\n") }).toEqual({
        code: 1,
        stdout: "",
        lines: [expect.stringMatching(cause)],
      });
    }),
  );
});
