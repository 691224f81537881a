CREATE TABLE IF NOT EXISTS uid_record (
    record_key VARCHAR(100) NOT NULL PRIMARY KEY,
    content VARCHAR(1000) NOT NULL
) ENGINE = InnoDB DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS uid_worker_node (
    name VARCHAR(64) NOT NULL,
    datacenter BIGINT NOT NULL,
    worker BIGINT NOT NULL,
    version BIGINT NOT NULL,
    owner VARCHAR(64) NOT NULL,
    mark BIGINT NOT NULL,
    host VARCHAR(64) NOT NULL,
    pid BIGINT NOT NULL,
    PRIMARY KEY (name, datacenter, worker)
) ENGINE = InnoDB DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS uid_worker_claim (
    name VARCHAR(64) NOT NULL,
    datacenter BIGINT NOT NULL,
    worker BIGINT NOT NULL,
    version BIGINT NOT NULL,
    inherited_mark BIGINT NOT NULL,
    first_tick BIGINT NOT NULL,
    host VARCHAR(64) NOT NULL,
    pid BIGINT NOT NULL,
    PRIMARY KEY (name, datacenter, worker, version)
) ENGINE = InnoDB DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS uid_counter (
    biz_tag VARCHAR(128) NOT NULL PRIMARY KEY,
    max_id BIGINT DEFAULT 1 NOT NULL,
    step INT NOT NULL,
    description VARCHAR(256),
    update_time TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL
) ENGINE = InnoDB DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS uid_schema (
    version INT NOT NULL PRIMARY KEY
) ENGINE = InnoDB DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

INSERT IGNORE INTO uid_schema (version) VALUES (1);
INSERT INTO uid_record VALUES ('#arrival:1aec962e-3bbd-4a0c-9e3b-9dbe55985f81', 'ccdc522e-36a5-4022-9f9d-d9327a69e22e open');
INSERT INTO uid_record VALUES ('#store', '83ea5d5b-7d4b-4d97-b0d5-053d0156778d');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31', 'counted; table uid_counter; tag backfill:a54ba39ceebbcc3f:0-31:12858718:33554432; increment 1; offset 1');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31#recovery', 'd17d3bae-3b5b-45e7-a8f5-a84679144390;a24e69e51cb5eca4,9b74d81e04e51e0f,!aed47632/NONE/0/a490d50f7bae3d51.859c2565d712214b/8f04ccf8fa0143c8;0;0;;done;');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31#seed', '12858718');
INSERT INTO uid_record VALUES ('counter', 'counted; table uid_counter; tag counter; increment 1; offset 1');
INSERT INTO uid_record VALUES ('counter#recovery', '44a9b226-0c7f-40aa-927f-8d4799f04fdf;a24e69e51cb5eca4,9b74d81e04e51e0f,!7c62c70b/NONE/0/a490d50f7bae3d51.859c2565d712214b/8f04ccf8fa0143c8;0;0;;done;');
INSERT INTO uid_record VALUES ('default', 'time-based; bits 31/0/12/20; tick 1000ms; epoch 2026-01-01T00:00:00Z; assigner leased');
INSERT INTO uid_record VALUES ('default#recovery:0', 'e398f6a7-775c-4e68-bbc2-7860739ac77d;a24e69e51cb5eca4,9b74d81e04e51e0f,!baa74e89/NONE/0/a490d50f7bae3d51.859c2565d712214b/8f04ccf8fa0143c8;0;0;3-31/0,0-31/1800000,984043145/-1;done;');
INSERT INTO uid_record VALUES ('keyed', 'serial; pattern {key}-{yyyy}-{0000}');
INSERT INTO uid_record VALUES ('keyed#origin', '2027-01-01T00:00 1 -999999999-01-01T00:00');
INSERT INTO uid_record VALUES ('keyed#recovery', '770315de-c405-4a0a-833b-099d8e8de464;a24e69e51cb5eca4,9b74d81e04e51e0f,!36000340/NONE/0/a490d50f7bae3d51.859c2565d712214b/8f04ccf8fa0143c8;0;0;;done;');
INSERT INTO uid_record VALUES ('keyed/bj.3', '2027-01-01T00:00 whole 2027-01-01T00:00');
INSERT INTO uid_record VALUES ('segment', 'counted; table uid_counter; tag segment; increment 1; offset 1');
INSERT INTO uid_record VALUES ('segment#recovery', '168461fc-435e-42ac-863f-eae70cfb4d2f;a24e69e51cb5eca4,9b74d81e04e51e0f,!9033efa/NONE/0/a490d50f7bae3d51.859c2565d712214b/8f04ccf8fa0143c8;0;0;;done;');
INSERT INTO uid_worker_node VALUES ('default', 0, 3, 2, '', 31672874, 'vm', 7858);
INSERT INTO uid_worker_claim VALUES ('default', 0, 3, 1, -1, 31672874, 'vm', 7858);
INSERT INTO uid_counter VALUES ('backfill:a54ba39ceebbcc3f:0-31:12858718:33554432', 1025, 1000, NULL, '2027-01-02 14:01:15');
INSERT INTO uid_counter VALUES ('counter', 4, 1000, NULL, '2027-01-02 14:01:15');
INSERT INTO uid_counter VALUES ('segment', 4001, 1000, NULL, '2027-01-02 14:01:15');
INSERT INTO uid_counter VALUES ('serial:keyed:2027-01-01T00:00:bj.3', 4, 1000, NULL, '2027-01-02 14:01:15');
