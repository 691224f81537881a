CREATE TABLE uid_record (
    record_key VARCHAR(100) NOT NULL PRIMARY KEY,
    content VARCHAR(1000) NOT NULL
);

CREATE TABLE uid_worker_node (
    name VARCHAR(64) NOT NULL,
    datacenter BIGINT NOT NULL,
    worker BIGINT NOT NULL,
    version BIGINT NOT NULL,
    owner VARCHAR(64) NOT NULL,
    mark BIGINT NOT NULL,
    host VARCHAR(64) NOT NULL,
    pid BIGINT NOT NULL,
    PRIMARY KEY (name, datacenter, worker)
);

CREATE TABLE uid_worker_claim (
    name VARCHAR(64) NOT NULL,
    datacenter BIGINT NOT NULL,
    worker BIGINT NOT NULL,
    version BIGINT NOT NULL,
    inherited_mark BIGINT NOT NULL,
    first_tick BIGINT NOT NULL,
    host VARCHAR(64) NOT NULL,
    pid BIGINT NOT NULL,
    PRIMARY KEY (name, datacenter, worker, version)
);

CREATE TABLE uid_counter (
    biz_tag VARCHAR(128) NOT NULL PRIMARY KEY,
    max_id BIGINT DEFAULT 1 NOT NULL,
    step INT NOT NULL,
    description VARCHAR(256),
    update_time TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL
);

CREATE TABLE uid_schema (
    version INT NOT NULL PRIMARY KEY
);

INSERT INTO uid_schema (version) VALUES (1);
INSERT INTO uid_record VALUES ('#store', '59e9db14-f2f7-4c8b-b19d-9688ca7b77ba');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31', 'counted; table uid_counter; tag backfill:a54ba39ceebbcc3f:0-31:21281980:33554432; increment 1; offset 1');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31#recovery', '1a11e6d3-32d2-42c0-8265-79f86b127926;a9800998ecf8427e;0;1798898473682;;done;2098177');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31#seed', '21281980');
INSERT INTO uid_record VALUES ('counter', 'counted; table uid_counter; tag counter; increment 1; offset 1');
INSERT INTO uid_record VALUES ('counter#recovery', 'e8eca58c-6135-4a0c-b107-2755a9694323;a9800998ecf8427e;0;1798898473686;;done;10004');
INSERT INTO uid_record VALUES ('default', 'time-based; bits 31/0/12/20; tick 1000ms; epoch 2026-01-01T00:00:00Z; assigner leased');
INSERT INTO uid_record VALUES ('default#recovery:0', '4ea57f95-b85d-4bb0-84b0-636df15a0d35;a9800998ecf8427e;0;1798898473691;5-31/0,0-31/1800000,1035984787/-1;done;31674683 31671053 31672885 5-9');
INSERT INTO uid_record VALUES ('keyed', 'serial; pattern {key}-{yyyy}-{0000}');
INSERT INTO uid_record VALUES ('keyed#origin', '2027-01-01T00:00 1 -999999999-01-01T00:00');
INSERT INTO uid_record VALUES ('keyed#recovery', '04e61854-072e-4c7d-9234-bc9002163afc;a9800998ecf8427e;0;1798898473696;;done;tqxpc0=100 t85s00=100');
INSERT INTO uid_record VALUES ('keyed/bj.3', '2027-01-01T00:00 whole 2027-01-01T00:00');
INSERT INTO uid_record VALUES ('segment', 'counted; table uid_counter; tag segment; increment 1; offset 1');
INSERT INTO uid_record VALUES ('segment#recovery', '4cc7f03d-b5d5-47ed-8e96-13c1a6c06550;a9800998ecf8427e;0;1798898473702;;done;1004001');
INSERT INTO uid_worker_node VALUES ('default', 0, 5, 1509283049, '', 31674683, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 6, 1235734065, '', 31674683, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 7, 1500455484, '', 31674683, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 8, 1295649010, '', 31674683, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 9, 1570138227, '', 31674683, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 10, 2, '', 31672873, 'vm', 7858);
INSERT INTO uid_worker_claim VALUES ('default', 0, 5, 1, -1, 31672873, 'vm', 7858);
INSERT INTO uid_worker_claim VALUES ('default', 0, 5, 1509283049, 31672873, 31672874, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 6, 1235734065, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 7, 1500455484, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 8, 1295649010, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 9, 1570138227, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 10, 1, -1, 31672873, 'vm', 7858);
INSERT INTO uid_counter VALUES ('backfill:a54ba39ceebbcc3f:0-31:21281980:33554432', 2099201, 512, NULL, '2027-01-02 14:01:13');
INSERT INTO uid_counter VALUES ('counter', 10007, 1000, NULL, '2027-01-02 14:01:13');
INSERT INTO uid_counter VALUES ('segment', 1006001, 1000, NULL, '2027-01-02 14:01:13');
INSERT INTO uid_counter VALUES ('serial:keyed:2027-01-01T00:00:bj.3', 7, 1, NULL, '2027-01-02 14:01:13');
INSERT INTO uid_counter VALUES ('serial:keyed:skip:2026-01-01T00:00', 100, 1, NULL, '2027-01-02 14:01:13');
INSERT INTO uid_counter VALUES ('serial:keyed:skip:2027-01-01T00:00', 100, 1, NULL, '2027-01-02 14:01:13');
