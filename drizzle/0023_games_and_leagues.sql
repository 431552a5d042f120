CREATE TABLE `bookings` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`course_id` integer NOT NULL,
	`group_id` integer NOT NULL,
	`platform` text NOT NULL,
	`channel` text,
	`kind` text NOT NULL,
	`seconds` integer NOT NULL,
	`weekdays` integer NOT NULL,
	`minute_of_day` integer NOT NULL,
	`topic_ids` text NOT NULL,
	`question_count` integer NOT NULL,
	`next_at` integer NOT NULL,
	FOREIGN KEY (`course_id`) REFERENCES `courses`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`group_id`) REFERENCES `groups`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `bookings_by_course` ON `bookings` (`course_id`,`group_id`,`kind`);--> statement-breakpoint
CREATE INDEX `bookings_by_group` ON `bookings` (`group_id`);--> statement-breakpoint
CREATE INDEX `bookings_by_time` ON `bookings` (`platform`,`next_at`);--> statement-breakpoint
CREATE TABLE `games` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`course_id` integer NOT NULL,
	`group_id` integer NOT NULL,
	`platform` text NOT NULL,
	`channel` text,
	`kind` text NOT NULL,
	`seconds` integer NOT NULL,
	`started_at` integer NOT NULL,
	`questions` text NOT NULL,
	`stage` text NOT NULL,
	`position` integer DEFAULT 0 NOT NULL,
	`due_at` integer,
	`skipped_wait` integer DEFAULT -1 NOT NULL,
	`message_id` text,
	`salt` text NOT NULL,
	`summary` text,
	`test_id` integer,
	FOREIGN KEY (`course_id`) REFERENCES `courses`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`group_id`) REFERENCES `groups`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `games_by_due` ON `games` (`platform`,`due_at`) WHERE due_at is not null;--> statement-breakpoint
CREATE INDEX `games_by_course` ON `games` (`course_id`);--> statement-breakpoint
CREATE INDEX `games_by_group` ON `games` (`group_id`);--> statement-breakpoint
CREATE TABLE `players` (
	`game_id` integer NOT NULL,
	`key` text NOT NULL,
	`student_id` integer,
	`picks` text NOT NULL,
	PRIMARY KEY(`game_id`, `key`),
	FOREIGN KEY (`game_id`) REFERENCES `games`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `players_by_student` ON `players` (`student_id`);--> statement-breakpoint
ALTER TABLE `results` ADD `played` text;--> statement-breakpoint
ALTER TABLE `groups` ADD `league_week` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `members` ADD `league` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `members` ADD `last_league` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `streak_roles` ADD `is_approved` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `study_days` ADD `studied_count` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `study_days` ADD `saved_days` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `study_days` ADD `days_off` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `study_days` ADD `last_day_off` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `study_days` DROP COLUMN `seen_day`;--> statement-breakpoint
UPDATE `study_days` SET `studied_count` = counted.number, `saved_days` = min(2 * counted.number, 14)
FROM (SELECT `student_id`, `day`, row_number() OVER (PARTITION BY `student_id` ORDER BY `day`) AS number FROM `study_days`) counted
WHERE counted.`student_id` = `study_days`.`student_id` AND counted.`day` = `study_days`.`day`;
