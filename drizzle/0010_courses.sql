CREATE TABLE `admins` (
	`group_id` integer NOT NULL,
	`account_id` integer NOT NULL,
	`confirmed_at` integer NOT NULL,
	PRIMARY KEY(`account_id`, `group_id`),
	FOREIGN KEY (`group_id`) REFERENCES `groups`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`account_id`) REFERENCES `accounts`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `admins_by_group` ON `admins` (`group_id`);--> statement-breakpoint
CREATE TABLE `class_tests` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`course_id` integer NOT NULL,
	`topic_id` integer NOT NULL,
	`out_of` real,
	`day` integer NOT NULL,
	`code` text NOT NULL,
	FOREIGN KEY (`course_id`) REFERENCES `courses`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `class_tests_by_course` ON `class_tests` (`course_id`);--> statement-breakpoint
CREATE TABLE `course_versions` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`course_id` integer NOT NULL,
	`name` text NOT NULL,
	`is_ended` integer DEFAULT false NOT NULL,
	`topic_count` integer NOT NULL,
	`made_at` integer NOT NULL,
	`replaced_at` integer,
	`content` text NOT NULL,
	FOREIGN KEY (`course_id`) REFERENCES `courses`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `course_versions_by_course` ON `course_versions` (`course_id`);--> statement-breakpoint
CREATE TABLE `courses` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`group_id` integer,
	`channel` text,
	`student_id` integer,
	`version_id` integer NOT NULL,
	`revision` integer DEFAULT 0 NOT NULL,
	`last_topic_id` integer DEFAULT 0 NOT NULL,
	`code` text,
	`was_syllabus` integer DEFAULT false NOT NULL,
	`test_choices` text DEFAULT '{}' NOT NULL,
	`snapshot_sizes` text DEFAULT '{}' NOT NULL,
	FOREIGN KEY (`group_id`) REFERENCES `groups`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `courses_code_unique` ON `courses` (`code`);--> statement-breakpoint
CREATE INDEX `courses_by_group` ON `courses` (`group_id`);--> statement-breakpoint
CREATE INDEX `courses_by_student` ON `courses` (`student_id`);--> statement-breakpoint
CREATE TABLE `followers` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`course_id` integer NOT NULL,
	`student_id` integer NOT NULL,
	`is_active` integer DEFAULT false NOT NULL,
	`name` text NOT NULL,
	`shares` integer DEFAULT false NOT NULL,
	`version_id` integer DEFAULT 0 NOT NULL,
	`revision` integer DEFAULT -1 NOT NULL,
	`last_test_id` integer DEFAULT 0 NOT NULL,
	`news` text,
	`sheet_name` text,
	`sheet_id` text,
	`topic_ids` text DEFAULT '{}' NOT NULL,
	`delivered` text DEFAULT '{}' NOT NULL,
	FOREIGN KEY (`course_id`) REFERENCES `courses`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `followers_by_course` ON `followers` (`course_id`,`student_id`);--> statement-breakpoint
CREATE INDEX `followers_by_student` ON `followers` (`student_id`);--> statement-breakpoint
CREATE INDEX `followers_by_version` ON `followers` (`version_id`);--> statement-breakpoint
CREATE TABLE `given_marks` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`follower_id` integer NOT NULL,
	`revision` integer NOT NULL,
	`key` text NOT NULL,
	`topic_id` integer NOT NULL,
	`topic_name` text NOT NULL,
	`day` integer NOT NULL,
	`mark` text,
	FOREIGN KEY (`follower_id`) REFERENCES `followers`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `given_marks_by_follower` ON `given_marks` (`follower_id`);--> statement-breakpoint
CREATE TABLE `snapshots` (
	`course_id` integer NOT NULL,
	`readership` text NOT NULL,
	`student_id` integer NOT NULL,
	`percents` text NOT NULL,
	PRIMARY KEY(`course_id`, `readership`, `student_id`),
	FOREIGN KEY (`course_id`) REFERENCES `courses`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `snapshots_by_student` ON `snapshots` (`student_id`);--> statement-breakpoint
CREATE TABLE `test_takers` (
	`test_id` integer NOT NULL,
	`student_id` integer NOT NULL,
	`entry_id` integer NOT NULL,
	PRIMARY KEY(`test_id`, `student_id`),
	FOREIGN KEY (`test_id`) REFERENCES `class_tests`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `takers_by_student` ON `test_takers` (`student_id`);