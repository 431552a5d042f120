CREATE TABLE `results` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`test_id` integer NOT NULL,
	`follower_id` integer NOT NULL,
	`revision` integer NOT NULL,
	`mark` text,
	`entry_id` integer,
	`answers` text,
	FOREIGN KEY (`test_id`) REFERENCES `class_tests`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`follower_id`) REFERENCES `followers`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `results_by_test` ON `results` (`test_id`);--> statement-breakpoint
CREATE INDEX `results_by_follower` ON `results` (`follower_id`);--> statement-breakpoint
CREATE TABLE `teachers` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`course_id` integer NOT NULL,
	`student_id` integer NOT NULL,
	`name` text NOT NULL,
	`gets_weekly` integer DEFAULT false NOT NULL,
	FOREIGN KEY (`course_id`) REFERENCES `courses`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `teachers_by_course` ON `teachers` (`course_id`,`student_id`);--> statement-breakpoint
CREATE INDEX `teachers_by_student` ON `teachers` (`student_id`);--> statement-breakpoint
ALTER TABLE `class_tests` ADD `kind` text DEFAULT 'sheet' NOT NULL;--> statement-breakpoint
ALTER TABLE `class_tests` ADD `name` text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE `class_tests` ADD `heading` text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE `class_tests` ADD `topics` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `class_tests` ADD `due_day` integer;--> statement-breakpoint
ALTER TABLE `class_tests` ADD `questions` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `class_tests` ADD `unnamed` text;--> statement-breakpoint
ALTER TABLE `courses` ADD `is_open` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `courses` ADD `skipped_headings` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `followers` ADD `topic_starts` text DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE `followers` ADD `group_id` integer;--> statement-breakpoint
ALTER TABLE `followers` ADD `since_day` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `followers` ADD `gets_messages` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `followers` ADD `withheld` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `followers` ADD `release_day` integer;--> statement-breakpoint
ALTER TABLE `followers` ADD `removed_at_code` text;