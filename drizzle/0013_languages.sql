ALTER TABLE `groups` ADD `language` text;--> statement-breakpoint
ALTER TABLE `students` ADD `language` text;