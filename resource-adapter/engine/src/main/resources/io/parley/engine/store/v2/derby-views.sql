-- Derby cannot replace a view.
DROP VIEW parley.queue_messages;
