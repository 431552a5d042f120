DROP TABLE `admins`;--> statement-breakpoint
DROP TABLE `given_marks`;--> statement-breakpoint
DROP TABLE `snapshots`;--> statement-breakpoint
DROP TABLE `test_takers`;--> statement-breakpoint
ALTER TABLE `class_tests` DROP COLUMN `topic_id`;--> statement-breakpoint
ALTER TABLE `courses` DROP COLUMN `test_choices`;--> statement-breakpoint
ALTER TABLE `courses` DROP COLUMN `snapshot_sizes`;