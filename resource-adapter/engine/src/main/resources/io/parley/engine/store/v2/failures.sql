-- The call that was recorded before it was made, in case it ends its server: HANDLER or ON_FAILURE.
ALTER TABLE parley.failure ADD COLUMN unfinished VARCHAR(24);
