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
INSERT INTO uid_record VALUES ('#store', 'd2f80bda-49e4-46b0-a13d-e7a8b02f708e');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31', 'counted; table uid_counter; tag backfill:a54ba39ceebbcc3f:0-31:22725260:33554432; increment 1; offset 1');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31#recovery', '592c0bed-937b-48ca-a2b8-3dfa35f28b24;a9800998ecf8427e;0;1798898474091;;done;2098177');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31#seed', '22725260');
INSERT INTO uid_record VALUES ('counter', 'counted; table uid_counter; tag counter; increment 1; offset 1');
INSERT INTO uid_record VALUES ('counter#recovery', '7d88e7e7-d5d4-4a8a-89f1-15a2199417fc;a9800998ecf8427e;0;1798898474095;;done;10004');
INSERT INTO uid_record VALUES ('default', 'time-based; bits 31/0/12/20; tick 1000ms; epoch 2026-01-01T00:00:00Z; assigner leased');
INSERT INTO uid_record VALUES ('default#recovery:0', '7d9ae05b-f279-4d0e-acca-b692a1783809;a9800998ecf8427e;0;1798898474102;22-31/0,0-31/1800000,898240517/-1;done;31674684 31671054 31672886 22-26');
INSERT INTO uid_record VALUES ('keyed', 'serial; pattern {key}-{yyyy}-{0000}');
INSERT INTO uid_record VALUES ('keyed#origin', '2027-01-01T00:00 1 -999999999-01-01T00:00');
INSERT INTO uid_record VALUES ('keyed#recovery', '552b0aea-7c3c-4fc8-8560-ae047e81aa44;a9800998ecf8427e;0;1798898474112;;done;tqxpc0=100 t85s00=100');
INSERT INTO uid_record VALUES ('keyed/bj.3', '2027-01-01T00:00 whole 2027-01-01T00:00');
INSERT INTO uid_record VALUES ('segment', 'counted; table uid_counter; tag segment; increment 1; offset 1');
INSERT INTO uid_record VALUES ('segment#recovery', 'b6accb65-310d-4550-b6ff-a0996427ff37;a9800998ecf8427e;0;1798898474121;;done;1002001');
INSERT INTO uid_worker_node VALUES ('default', 0, 22, 1295980175, '', 31674684, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 23, 1324496305, '', 31674684, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 24, 1865349288, '', 31674684, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 25, 1517404462, '', 31674684, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 26, 1129023651, '', 31674684, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 27, 2, '', 31672874, 'vm', 7858);
INSERT INTO uid_worker_claim VALUES ('default', 0, 22, 1, -1, 31672874, 'vm', 7858);
INSERT INTO uid_worker_claim VALUES ('default', 0, 22, 1295980175, 31672874, 31672875, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 23, 1324496305, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 24, 1865349288, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 25, 1517404462, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 26, 1129023651, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 27, 1, -1, 31672874, 'vm', 7858);
INSERT INTO uid_counter VALUES ('backfill:a54ba39ceebbcc3f:0-31:22725260:33554432', 2099201, 512, NULL, '2027-01-02 14:01:14.144639');
INSERT INTO uid_counter VALUES ('counter', 10007, 1000, NULL, '2027-01-02 14:01:14.147151');
INSERT INTO uid_counter VALUES ('segment', 1004001, 1000, NULL, '2027-01-02 14:01:14.135250');
INSERT INTO uid_counter VALUES ('serial:keyed:2027-01-01T00:00:bj.3', 7, 1, NULL, '2027-01-02 14:01:14.147792');
INSERT INTO uid_counter VALUES ('serial:keyed:skip:2026-01-01T00:00', 100, 1, NULL, '2027-01-02 14:01:14.118990');
INSERT INTO uid_counter VALUES ('serial:keyed:skip:2027-01-01T00:00', 100, 1, NULL, '2027-01-02 14:01:14.116544');
