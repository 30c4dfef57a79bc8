-- What deployments have said.

-- The options that each application's scripts last wrote out, as digests. A later deployment has a higher id.
CREATE TABLE parley.deployed_options (
    id INTEGER NOT NULL,
    application VARCHAR(1024) NOT NULL,
    digests ${text} NOT NULL,
    PRIMARY KEY (id)
);
