CREATE TABLE `accounts` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`student_id` integer NOT NULL,
	`platform` text NOT NULL,
	`user_id` text NOT NULL,
	`gets_reminders` integer DEFAULT false NOT NULL,
	`next_reminder_at` integer,
	`private_chat_id` text,
	`unreachable_advice` text,
	`question` text,
	`question_expires_at` integer,
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `accounts_by_user` ON `accounts` (`platform`,`user_id`);--> statement-breakpoint
CREATE INDEX `accounts_by_student` ON `accounts` (`student_id`);--> statement-breakpoint
CREATE INDEX `accounts_by_reminder` ON `accounts` (`platform`,`next_reminder_at`) WHERE next_reminder_at is not null;--> statement-breakpoint
CREATE TABLE `batches` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`student_id` integer NOT NULL,
	`key` text NOT NULL,
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `batches_by_key` ON `batches` (`student_id`,`key`);--> statement-breakpoint
CREATE TABLE `changes` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`student_id` integer NOT NULL,
	`label` text NOT NULL,
	`reversal` text NOT NULL,
	`made_at` integer NOT NULL,
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `changes_by_student` ON `changes` (`student_id`);--> statement-breakpoint
CREATE TABLE `drafts` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`student_id` integer NOT NULL,
	`kind` text NOT NULL,
	`content` text NOT NULL,
	`bytes` blob,
	`expires_at` integer NOT NULL,
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `drafts_by_student` ON `drafts` (`student_id`);--> statement-breakpoint
CREATE TABLE `events` (
	`key` text PRIMARY KEY NOT NULL,
	`seen_at` integer NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `history` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`topic_id` integer NOT NULL,
	`day` integer NOT NULL,
	`source` text NOT NULL,
	`value` text NOT NULL,
	`recorded_at` integer NOT NULL,
	FOREIGN KEY (`topic_id`) REFERENCES `topics`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `history_by_topic` ON `history` (`topic_id`,`day`);--> statement-breakpoint
CREATE TABLE `outbox` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`key` text NOT NULL,
	`kind` text NOT NULL,
	`platform` text NOT NULL,
	`student_id` integer,
	`day` integer NOT NULL,
	`meant_for_at` integer NOT NULL,
	`state` text DEFAULT 'waiting' NOT NULL,
	`next_attempt_at` integer NOT NULL,
	`failed_count` integer DEFAULT 0 NOT NULL,
	`unknown_count` integer DEFAULT 0 NOT NULL,
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `outbox_key_unique` ON `outbox` (`key`);--> statement-breakpoint
CREATE INDEX `outbox_by_state` ON `outbox` (`platform`,`state`,`next_attempt_at`);--> statement-breakpoint
CREATE INDEX `outbox_by_student` ON `outbox` (`student_id`);--> statement-breakpoint
CREATE TABLE `pauses` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`student_id` integer NOT NULL,
	`first_day` integer NOT NULL,
	`last_day` integer NOT NULL,
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `pauses_by_student` ON `pauses` (`student_id`);--> statement-breakpoint
CREATE TABLE `students` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`zone` text,
	`day_start_hour` integer NOT NULL,
	`rule_set` text NOT NULL,
	`pass_mark` integer NOT NULL,
	`starting_ease` integer NOT NULL,
	`target` real NOT NULL,
	`daily_limit` integer NOT NULL,
	`rest_days` integer NOT NULL,
	`reminder_minute` integer,
	`reminder_days` integer NOT NULL,
	`reminders_on` integer DEFAULT false NOT NULL,
	`unanswered_count` integer NOT NULL,
	`first_unanswered_day` integer,
	`last_reminded_day` integer,
	`latest_mark_day` integer,
	`pass_mark_checked` integer DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE TABLE `topics` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`student_id` integer NOT NULL,
	`slug` text NOT NULL,
	`name` text NOT NULL,
	`name_key` text NOT NULL,
	`subject` text NOT NULL,
	`section` text NOT NULL,
	`prompt` text,
	`answer` text,
	`is_known` integer DEFAULT false NOT NULL,
	`is_archived` integer DEFAULT false NOT NULL,
	`not_before_day` integer,
	`last_entry_id` integer DEFAULT 0 NOT NULL,
	`ease` integer,
	`repetitions` integer,
	`interval_days` integer,
	`last_day` integer,
	`due_day` integer,
	`mastery` integer,
	`pass_run` integer,
	`fail_run` integer,
	`perfect_run` integer,
	`last_quality` integer,
	`needs_attention` integer,
	`total_reviews` integer,
	`start_retention` real,
	`last_mark_failed` integer,
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `topics_by_student` ON `topics` (`student_id`);