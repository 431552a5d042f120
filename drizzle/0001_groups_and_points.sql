CREATE TABLE `groups` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`platform` text NOT NULL,
	`chat_id` text NOT NULL,
	`title` text NOT NULL,
	`zone` text NOT NULL,
	`first_counted_day` integer DEFAULT 0 NOT NULL,
	`partner_id` integer,
	`post_platform` text,
	`post_channel` text,
	`next_post_at` integer,
	FOREIGN KEY (`partner_id`) REFERENCES `groups`(`id`) ON UPDATE no action ON DELETE set null
);
--> statement-breakpoint
CREATE UNIQUE INDEX `groups_by_chat` ON `groups` (`platform`,`chat_id`);--> statement-breakpoint
CREATE INDEX `groups_by_partner` ON `groups` (`partner_id`);--> statement-breakpoint
CREATE INDEX `groups_by_post` ON `groups` (`post_platform`,`next_post_at`);--> statement-breakpoint
CREATE TABLE `members` (
	`group_id` integer NOT NULL,
	`student_id` integer NOT NULL,
	`account_id` integer NOT NULL,
	`name` text NOT NULL,
	`shares` integer DEFAULT false NOT NULL,
	PRIMARY KEY(`group_id`, `student_id`),
	FOREIGN KEY (`group_id`) REFERENCES `groups`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`account_id`) REFERENCES `accounts`(`id`) ON UPDATE no action ON DELETE cascade
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `members_by_student` ON `members` (`student_id`);--> statement-breakpoint
CREATE INDEX `members_by_account` ON `members` (`account_id`);--> statement-breakpoint
CREATE TABLE `codes` (
	`hash` text PRIMARY KEY NOT NULL,
	`group_id` integer,
	`account_id` integer,
	`channel` text,
	`expires_at` integer NOT NULL,
	FOREIGN KEY (`group_id`) REFERENCES `groups`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`account_id`) REFERENCES `accounts`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `study_days` (
	`student_id` integer NOT NULL,
	`day` integer NOT NULL,
	`topic_ids` text NOT NULL,
	`points` integer NOT NULL,
	`total_points` integer NOT NULL,
	`streak` integer NOT NULL,
	`safe_until_day` integer NOT NULL,
	PRIMARY KEY(`student_id`, `day`),
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade
) WITHOUT ROWID;
--> statement-breakpoint
ALTER TABLE `outbox` ADD `group_id` integer REFERENCES groups(id) ON DELETE cascade;--> statement-breakpoint
ALTER TABLE `outbox` ADD `channel` text;--> statement-breakpoint
CREATE INDEX `outbox_by_group` ON `outbox` (`group_id`) WHERE group_id is not null;--> statement-breakpoint
ALTER TABLE `students` ADD `board_retention` real;--> statement-breakpoint
ALTER TABLE `students` ADD `board_retention_day` integer;