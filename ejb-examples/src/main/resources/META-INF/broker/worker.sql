CREATE MESSAGE TYPE [//jobs/Invoice] VALIDATION = WELL_FORMED_XML;
CREATE MESSAGE TYPE [//jobs/Letter] VALIDATION = WELL_FORMED_XML;
CREATE CONTRACT [//jobs/Work] ([//jobs/Invoice] SENT BY INITIATOR, [//jobs/Letter] SENT BY INITIATOR);

CREATE QUEUE JobQueue WITH ACTIVATION (MAX_QUEUE_READERS = 4),
    POISON_MESSAGE_HANDLING (MAX_ATTEMPTS = 3, RETRY_DELAY = 0.2, ACTION = PARK);
CREATE SERVICE [//jobs/Office] ON QUEUE JobQueue;
CREATE SERVICE [//jobs/Worker] ON QUEUE JobQueue ([//jobs/Work]);

CREATE QUEUE JobAlertQueue WITH ACTIVATION (MAX_QUEUE_READERS = 1);
CREATE SERVICE [//jobs/Alerts] ON QUEUE JobAlertQueue
    ([http://schemas.microsoft.com/SQL/Notifications/PostEventNotification]);
CREATE EVENT NOTIFICATION JobParked ON QUEUE JobQueue FOR BROKER_MESSAGE_FAILED
    TO SERVICE '//jobs/Alerts', 'current database';
