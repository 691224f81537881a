-- UidKit's tables for Derby, HSQLDB and any other database with standard SQL, format 1. Run the script once.
-- Some databases store an empty text as NULL, so the columns that may be empty allow NULL.
-- Text columns must tell upper from lower case. On HSQLDB, also run SET FILES WRITE DELAY FALSE.

-- How each generator name makes its IDs, and what it last recovered on.
CREATE TABLE uid_record (
    record_key VARCHAR(100) NOT NULL PRIMARY KEY,
    content VARCHAR(1000)
);

-- One row for each worker number. Never delete one: its mark keeps the next holder from repeating IDs.
CREATE TABLE uid_worker_node (
    name VARCHAR(64) NOT NULL,
    datacenter BIGINT NOT NULL,
    worker BIGINT NOT NULL,
    version BIGINT NOT NULL,
    owner VARCHAR(64),
    mark BIGINT NOT NULL,
    host VARCHAR(64),
    pid BIGINT NOT NULL,
    PRIMARY KEY (name, datacenter, worker)
);

-- Every claim, so that an ID leads back to its host.
CREATE TABLE uid_worker_claim (
    name VARCHAR(64) NOT NULL,
    datacenter BIGINT NOT NULL,
    worker BIGINT NOT NULL,
    version BIGINT NOT NULL,
    inherited_mark BIGINT NOT NULL,
    first_tick BIGINT NOT NULL,
    host VARCHAR(64),
    pid BIGINT NOT NULL,
    PRIMARY KEY (name, datacenter, worker, version)
);

-- Counters, in the shape of Leaf's leaf_alloc: max_id is the first value that nobody has reserved.
CREATE TABLE uid_counter (
    biz_tag VARCHAR(128) NOT NULL PRIMARY KEY,
    max_id BIGINT DEFAULT 1 NOT NULL,
    step INT NOT NULL,
    description VARCHAR(256),
    update_time TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL
);

-- The version goes in last, so that its presence means the rest is there.
CREATE TABLE uid_schema (
    version INT NOT NULL PRIMARY KEY
);

INSERT INTO uid_schema (version) VALUES (1);
