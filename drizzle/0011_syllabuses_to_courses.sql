-- Two linked groups each held a copy of one syllabus, and their class needs only one course.
INSERT INTO `courses` (`id`, `group_id`, `version_id`, `last_topic_id`, `was_syllabus`)
SELECT `group_id`, `group_id`, `group_id`, json_array_length(`content`, '$.topics'), 1
FROM `syllabuses` AS `own`
WHERE NOT EXISTS (
  SELECT 1 FROM `groups` JOIN `syllabuses` AS `partners` ON `partners`.`group_id` = `groups`.`partner_id`
  WHERE `groups`.`id` = `own`.`group_id` AND `partners`.`group_id` < `own`.`group_id` AND `partners`.`content` = `own`.`content`
);--> statement-breakpoint
INSERT INTO `course_versions` (`id`, `course_id`, `name`, `topic_count`, `made_at`, `content`)
SELECT `courses`.`id`, `courses`.`id`,
  coalesce(
    (SELECT iif(count(DISTINCT `value` ->> 'subject') = 1, nullif(min(`value` ->> 'subject'), ''), NULL) FROM json_each(`content`, '$.topics')),
    `content` ->> '$.exam.name',
    ''
  ),
  `last_topic_id`, 0,
  json_object(
    'topics', json((
      SELECT json_group_array(json_object(
        'id', `key` + 1, 'subject', `value` ->> 'subject', 'section', `value` ->> 'section', 'name', `value` ->> 'name',
        'slug', `value` ->> 'slug', 'taughtDay', `value` ->> 'notBeforeDay',
        'questions', json(iif(`value` ->> 'prompt' IS NULL, '[]', json_array(json_object(
          'prompt', `value` ->> 'prompt', 'answer', `value` ->> 'answer', 'wrongChoices', json_array()
        ))))
      ))
      FROM json_each(`content`, '$.topics')
    )),
    'exams', json(iif(`content` ->> '$.exam.day' IS NULL, '[]', json_array(json_object(
      'key', `content` ->> 'key', 'name', `content` ->> '$.exam.name', 'day', `content` ->> '$.exam.day'
    ))))
  )
FROM `courses` JOIN `syllabuses` USING (`group_id`);--> statement-breakpoint
DROP TABLE `syllabuses`;
