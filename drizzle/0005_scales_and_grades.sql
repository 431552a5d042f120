ALTER TABLE `students` ADD `grade_choices` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `students` ADD `bare_scale` integer;--> statement-breakpoint
ALTER TABLE `students` ADD `scale_answer` integer;--> statement-breakpoint
ALTER TABLE `students` ADD `scale_answer_count` integer DEFAULT 0 NOT NULL;