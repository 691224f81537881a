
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
INSERT INTO uid_record VALUES ('counter', 'counted; table uid_counter; tag counter; increment 1; offset 1');
INSERT INTO uid_record VALUES ('counter#recovery', 'a6d99562-21d9-4dd0-88ec-f1fe960f025e;899f2c0e661c929a;0;1798357989540;391755fc;done;10004');
INSERT INTO uid_record VALUES ('daily', 'serial; pattern {yyyyMMdd}{0000}');
INSERT INTO uid_record VALUES ('daily#origin', '2026-12-27T00:00 1 -999999999-01-01T00:00');
INSERT INTO uid_record VALUES ('daily#recovery', '9989479c-3ab9-46b6-8581-f40d022765d9;899f2c0e661c929a;0;1798357989583;serial;done;tqog00=104 tqmlc0=101');
INSERT INTO uid_record VALUES ('daily/', '2026-12-27T00:00 whole 2026-12-27T00:00');
INSERT INTO uid_record VALUES ('default', 'time-based; bits 31/0/12/20; tick 1000ms; epoch 2026-01-01T00:00:00Z; assigner leased');
INSERT INTO uid_record VALUES ('default#recovery:0', '343caf7c-e1b5-4168-9ba8-5493c8c2514d;899f2c0e661c929a;0;1798357989464;0-31/1800000;done;31134199 31130629 31132401 0-4');
INSERT INTO uid_record VALUES ('keyed', 'serial; pattern {key}-{yyyy}-{0000}');
INSERT INTO uid_record VALUES ('keyed#origin', '2026-01-01T00:00 1 -999999999-01-01T00:00');
INSERT INTO uid_record VALUES ('keyed#recovery', '50c3da5a-4120-474f-888b-1ada1fe3f85d;899f2c0e661c929a;0;1798357989648;serial;done;t85s00=100 spduo0=100');
INSERT INTO uid_record VALUES ('keyed/bj.3', '2026-01-01T00:00 whole 2026-01-01T00:00');
INSERT INTO uid_record VALUES ('plain', 'serial; pattern {0000}');
INSERT INTO uid_record VALUES ('plain#origin', '2000-01-01T00:00 1 -999999999-01-01T00:00');
INSERT INTO uid_record VALUES ('plain#recovery', '1ea3451c-26f7-4805-ba1a-36c0465cd12a;899f2c0e661c929a;0;1798357989622;serial;done;fnmqo0=104');
INSERT INTO uid_record VALUES ('segment', 'counted; table uid_counter; tag segment; increment 1; offset 1');
INSERT INTO uid_record VALUES ('segment#recovery', 'b1e567a3-b99c-4bbb-8b34-d9f2d1b25def;899f2c0e661c929a;0;1798357989507;75a49f33;done;1002001');
INSERT INTO uid_worker_node VALUES ('default', 0, 0, 1287991540, '284e0b25-dedc-4b19-8b01-6ba5f3c8bdbd', 31134199, 'vm', 4677);
INSERT INTO uid_worker_node VALUES ('default', 0, 1, 2085715343, '', 31134199, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 2, 1516369089, '', 31134199, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 3, 1159432977, '', 31134199, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 4, 1814795670, '', 31134199, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 5, 2, '', 31132389, 'vm', 4677);
INSERT INTO uid_worker_claim VALUES ('default', 0, 0, 1, -1, 31132389, 'vm', 4677);
INSERT INTO uid_worker_claim VALUES ('default', 0, 1, 2085715343, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 2, 1516369089, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 3, 1159432977, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 4, 1814795670, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 5, 1, -1, 31132389, 'vm', 4677);
INSERT INTO uid_counter VALUES ('counter', 10007, 1000, NULL, '2026-12-27 07:53:09');
INSERT INTO uid_counter VALUES ('segment', 1004001, 1000, NULL, '2026-12-27 07:53:09');
INSERT INTO uid_counter VALUES ('serial:daily:2026-12-26T00:00', 101, 1, NULL, '2026-12-27 07:53:09');
INSERT INTO uid_counter VALUES ('serial:daily:2026-12-27T00:00', 107, 1, NULL, '2026-12-27 07:53:09');
INSERT INTO uid_counter VALUES ('serial:keyed:2026-01-01T00:00:bj.3', 7, 1, NULL, '2026-12-27 07:53:09');
INSERT INTO uid_counter VALUES ('serial:keyed:skip:2025-01-01T00:00', 100, 1, NULL, '2026-12-27 07:53:09');
INSERT INTO uid_counter VALUES ('serial:keyed:skip:2026-01-01T00:00', 100, 1, NULL, '2026-12-27 07:53:09');
INSERT INTO uid_counter VALUES ('serial:plain', 107, 1, NULL, '2026-12-27 07:53:09');
