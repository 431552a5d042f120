ALTER TABLE `students` ADD `subject_pass_marks` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `students` ADD `weekend_limit` integer;--> statement-breakpoint
ALTER TABLE `students` ADD `pass_mark_offered_day` integer;--> statement-breakpoint
ALTER TABLE `exams` ADD `sections` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `topics` ADD `last_mark` text;--> statement-breakpoint
ALTER TABLE `topics` ADD `miss_run` integer;--> statement-breakpoint
ALTER TABLE `topics` ADD `first_day` integer;--> statement-breakpoint
ALTER TABLE `students` DROP COLUMN `pass_mark_checked`;