ALTER TABLE `accounts` ADD `is_question_unprompted` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `students` ADD `target_grades` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `students` ADD `smaller_day_offered_day` integer;--> statement-breakpoint
ALTER TABLE `exams` ADD `last_day` integer;--> statement-breakpoint
ALTER TABLE `exams` ADD `was_asked_about` integer DEFAULT false NOT NULL;