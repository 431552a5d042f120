CREATE TABLE `bars` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`group_id` integer NOT NULL,
	`account_hashes` text NOT NULL,
	`name` text NOT NULL,
	FOREIGN KEY (`group_id`) REFERENCES `groups`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `bars_by_group` ON `bars` (`group_id`);--> statement-breakpoint
CREATE TABLE `given_roles` (
	`group_id` integer NOT NULL,
	`role_id` text NOT NULL,
	`user_id` text NOT NULL,
	PRIMARY KEY(`group_id`, `role_id`, `user_id`),
	FOREIGN KEY (`group_id`) REFERENCES `groups`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `streak_roles` (
	`group_id` integer NOT NULL,
	`days` integer NOT NULL,
	`role_id` text NOT NULL,
	`name` text NOT NULL,
	PRIMARY KEY(`group_id`, `days`),
	FOREIGN KEY (`group_id`) REFERENCES `groups`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
ALTER TABLE `groups` ADD `next_daily_at` integer;--> statement-breakpoint
ALTER TABLE `groups` ADD `daily_post` text;--> statement-breakpoint
ALTER TABLE `groups` ADD `weekly_goal` integer;--> statement-breakpoint
ALTER TABLE `groups` ADD `next_roles_at` integer;--> statement-breakpoint
CREATE INDEX `groups_by_daily` ON `groups` (`post_platform`,`next_daily_at`) WHERE next_daily_at is not null;--> statement-breakpoint
CREATE INDEX `groups_by_roles` ON `groups` (`platform`,`next_roles_at`) WHERE next_roles_at is not null;--> statement-breakpoint
ALTER TABLE `members` ADD `gets_nudges` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `accounts` ADD `was_warned` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `study_days` ADD `clear_until_day` integer;--> statement-breakpoint
ALTER TABLE `study_days` ADD `seen_day` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `study_days` ADD `travel_days` integer DEFAULT 0 NOT NULL;