CREATE TABLE `inbox` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`key` text NOT NULL,
	`platform` text NOT NULL,
	`content` text NOT NULL,
	`kept_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `inbox_key_unique` ON `inbox` (`key`);--> statement-breakpoint
ALTER TABLE `groups` ADD `is_post_blocked` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `groups` ADD `absent_since` integer;