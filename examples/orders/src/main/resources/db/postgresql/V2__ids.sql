-- Makes IDs of the layout 31/0/12/20, tick 1000ms, epoch 2026-01-01T00:00:00Z, with the worker numbers 3840-4095.
-- No process may have those, nor another database whose IDs will meet these.
-- UidKit before 0.5.0 leases any number unless worker.range is set, so upgrade every process first.

DO $set_up$
DECLARE
  own oid := (SELECT oid FROM pg_class WHERE relname = 'uid_sql_ids' AND relnamespace = quote_ident(current_schema)::regnamespace);
  clash text;
BEGIN
  PERFORM pg_advisory_xact_lock(1433981268, 0);
  SELECT format('The sequence %s already makes IDs of %s.', objoid::regclass, description) INTO clash FROM pg_description
  WHERE classoid = 'pg_class'::regclass AND description ~ '^UidKit .* workers [0-9]+-[0-9]+$' AND CASE
    WHEN objoid = own THEN description <> 'UidKit 31/0/12/20, tick 1000ms, epoch 2026-01-01T00:00:00Z, datacenter 0, workers 3840-4095'
    WHEN starts_with(description, 'UidKit 31/0/12/20, tick 1000ms, epoch 2026-01-01T00:00:00Z, datacenter 0, workers ') THEN
      substring(description FROM '([0-9]+)-[0-9]+$')::bigint <= 4095 AND substring(description FROM '[0-9]+$')::bigint >= 3840
    END;
  IF own IS NULL AND current_setting('transaction_isolation') <> 'read committed' THEN
    RAISE EXCEPTION 'uid_next() was not created, since this transaction could overlook another sequence with the same IDs. Run this once at the isolation level read committed.';
    RETURN;
  ELSIF clash IS NOT NULL THEN
    RAISE EXCEPTION '% So uid_next() was not created or changed. To keep that sequence, print this with its settings and --workers, or use its function. Another schema or name needs --workers outside those. To change or narrow it on purpose, remove its comment.', clash;
    RETURN;
  END IF;
IF own IS NULL OR pg_has_role((SELECT relowner FROM pg_class WHERE oid = own), 'USAGE') THEN
CREATE SEQUENCE IF NOT EXISTS uid_sql_ids CACHE 32;
COMMENT ON SEQUENCE uid_sql_ids IS 'UidKit 31/0/12/20, tick 1000ms, epoch 2026-01-01T00:00:00Z, datacenter 0, workers 3840-4095';
CREATE OR REPLACE FUNCTION uid_sql_move(ids regclass) RETURNS bigint LANGUAGE plpgsql COST 1 AS $$
DECLARE
  id bigint := currval(ids);
  tick bigint;
  wanted bigint;
BEGIN
  LOOP
    tick := (id - 4026531840) >> 32;
    wanted := greatest(((floor(date_part('epoch', clock_timestamp()) * 1000)::bigint - (1767225600000)) / 1000), 0);
    IF tick >= wanted AND tick <= 2147483647 AND (id - 4026531840) & 4294967295 < 268435456 THEN
      RETURN id;
    ELSIF tick >= wanted THEN
      PERFORM pg_sleep(1.0 - ((floor(date_part('epoch', clock_timestamp()) * 1000)::bigint - (1767225600000)) % 1000 + 1000) % 1000 / 1000.0);
      wanted := tick + 1;
    END IF;
    IF wanted > 2147483647 THEN
      RAISE 'The layout of uid_next() ended at 2094-01-19 03:14:08.000 UTC.';
    END IF;
    BEGIN
      PERFORM pg_advisory_xact_lock(1433981268, ids::oid::int);
      FOR draw IN 1..(SELECT seqcache FROM pg_sequence WHERE seqrelid = ids) LOOP
        id := nextval(ids);
        EXIT WHEN id >= wanted * 4294967296 + 4026531840;
      END LOOP;
      IF id < wanted * 4294967296 + 4026531840 THEN
        id := setval(ids, wanted * 4294967296 + 4026531840);
      END IF;
      RAISE SQLSTATE 'UID00';
    EXCEPTION WHEN SQLSTATE 'UID00' THEN
    END;
    IF id = wanted * 4294967296 + 4026531840 THEN
      RETURN id;
    END IF;
  END LOOP;
END $$;
CREATE OR REPLACE FUNCTION uid_next() RETURNS bigint LANGUAGE sql
RETURN CASE WHEN (nextval('uid_sql_ids') - ((floor(date_part('epoch', clock_timestamp()) * 1000)::bigint - (1767225600000)) / 1000) * 4294967296 - (4026531840 - 268435456)) / 268435456 = 1
  THEN currval('uid_sql_ids') ELSE uid_sql_move('uid_sql_ids') END;
END IF;
IF pg_typeof((SELECT t.id FROM orders t LIMIT 0)) IN ('smallint'::regtype, 'integer'::regtype) THEN
  RAISE 'An ID does not fit this column. First make it a BIGINT.';
END IF;
ALTER TABLE orders ALTER COLUMN id DROP IDENTITY IF EXISTS;
ALTER TABLE orders ALTER COLUMN id SET DEFAULT
  uid_next();
END $set_up$;
