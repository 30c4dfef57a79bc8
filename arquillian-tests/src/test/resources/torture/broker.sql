-- What both brokers define, each under its own name. Pairing adds the certificates and routes.
CREATE MESSAGE TYPE Note;
CREATE MESSAGE TYPE Ask;
CREATE MESSAGE TYPE Turn;
CREATE MESSAGE TYPE Tick;
CREATE CONTRACT Talk (Tick SENT BY INITIATOR, Note SENT BY ANY, Ask SENT BY ANY, Turn SENT BY ANY);

-- No message is poison: each must get through, however often its handler fails.
CREATE QUEUE CallerQueue WITH POISON_MESSAGE_HANDLING (STATUS = OFF, RETRY_DELAY = 0.1, MAX_RETRY_DELAY = 1);
CREATE QUEUE BulkQueue WITH POISON_MESSAGE_HANDLING (STATUS = OFF, RETRY_DELAY = 0.1, MAX_RETRY_DELAY = 1);
CREATE QUEUE GroupedQueue WITH POISON_MESSAGE_HANDLING (STATUS = OFF, RETRY_DELAY = 0.1, MAX_RETRY_DELAY = 1);
CREATE QUEUE PulledQueue WITH POISON_MESSAGE_HANDLING (STATUS = OFF, RETRY_DELAY = 0.1, MAX_RETRY_DELAY = 1);
CREATE QUEUE LeasedQueue WITH POISON_MESSAGE_HANDLING (STATUS = OFF, RETRY_DELAY = 0.1, MAX_RETRY_DELAY = 1);
CREATE QUEUE SingleQueue WITH ACTIVATION (MAX_QUEUE_READERS = 4),
    POISON_MESSAGE_HANDLING (STATUS = OFF, RETRY_DELAY = 0.1, MAX_RETRY_DELAY = 1);

-- Here an innocent message that is charged with an attempt is never handled, and so is found.
CREATE QUEUE LethalQueue WITH POISON_MESSAGE_HANDLING (MAX_ATTEMPTS = 1, ACTION = DEAD_LETTER);

CREATE USER [$(torture.site)] WITHOUT LOGIN;
CREATE SERVICE [$(torture.site)/Caller] AUTHORIZATION [$(torture.site)] ON QUEUE CallerQueue;
CREATE SERVICE [$(torture.site)/Bulk] AUTHORIZATION [$(torture.site)] ON QUEUE BulkQueue (Talk);
CREATE SERVICE [$(torture.site)/Single] AUTHORIZATION [$(torture.site)] ON QUEUE SingleQueue (Talk);
CREATE SERVICE [$(torture.site)/Grouped] AUTHORIZATION [$(torture.site)] ON QUEUE GroupedQueue (Talk);
CREATE SERVICE [$(torture.site)/Pulled] AUTHORIZATION [$(torture.site)] ON QUEUE PulledQueue (Talk);
CREATE SERVICE [$(torture.site)/Leased] AUTHORIZATION [$(torture.site)] ON QUEUE LeasedQueue (Talk);
CREATE SERVICE [$(torture.site)/Lethal] AUTHORIZATION [$(torture.site)] ON QUEUE LethalQueue (Talk);

CREATE TOPIC Feed FROM SERVICE [$(torture.site)/Caller] ON CONTRACT Talk;
CREATE SUBSCRIPTION Everything ON TOPIC Feed TO SERVICE '$(torture.site)/Bulk';
CREATE SUBSCRIPTION Near ON TOPIC Feed TO SERVICE '$(torture.site)/Pulled' WHERE audience = 'wide';
CREATE SUBSCRIPTION Far ON TOPIC Feed TO SERVICE '$(torture.peer)/Bulk' WHERE audience = 'wide';

-- Its subscription is created in the middle of the traffic, and catches up.
CREATE TOPIC Annals FROM SERVICE [$(torture.site)/Caller] ON CONTRACT Talk WITH RETENTION = 1 DAYS;

CREATE SCHEDULE Ticks CRON '* * * * *' FROM SERVICE [$(torture.site)/Caller] TO SERVICE '$(torture.site)/Grouped'
    ON CONTRACT Talk MESSAGE TYPE Tick WITH MISSED = EACH;
