-- Dialogs with other brokers.

-- A stamp is a random number that tells a message from another with the same sequence number. 0 is none.
ALTER TABLE parley.transmission ADD COLUMN stamp BIGINT DEFAULT 0 NOT NULL;
ALTER TABLE parley.remote_dialog ADD COLUMN acknowledged_stamp BIGINT DEFAULT 0 NOT NULL;
ALTER TABLE parley.remote_dialog ADD COLUMN received_stamp BIGINT DEFAULT 0 NOT NULL;

-- far_broker is set before the first message leaves, so it does not show that the peer has the dialog.
ALTER TABLE parley.remote_dialog ADD COLUMN far_opened BOOLEAN DEFAULT false NOT NULL;
UPDATE parley.remote_dialog SET far_opened = true WHERE far_broker IS NOT NULL;
