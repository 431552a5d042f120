CREATE TABLE `pieces` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`change_id` integer,
	`draft_id` integer,
	`bytes` blob NOT NULL
);
--> statement-breakpoint
CREATE INDEX `pieces_by_change` ON `pieces` (`change_id`,`draft_id`);--> statement-breakpoint
CREATE INDEX `pieces_by_draft` ON `pieces` (`draft_id`);--> statement-breakpoint
ALTER TABLE `students` ADD `unsettled_change_id` integer;--> statement-breakpoint
ALTER TABLE `students` ADD `is_erased` integer DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX `unsettled_students` ON `students` (`unsettled_change_id`) WHERE unsettled_change_id is not null;--> statement-breakpoint
CREATE INDEX `erased_students` ON `students` (`id`) WHERE is_erased;--> statement-breakpoint
ALTER TABLE `courses` DROP COLUMN `was_syllabus`;--> statement-breakpoint
INSERT INTO `pieces` (`draft_id`, `bytes`) SELECT `id`, `bytes` FROM `drafts` WHERE `bytes` IS NOT NULL;--> statement-breakpoint
ALTER TABLE `drafts` DROP COLUMN `bytes`;