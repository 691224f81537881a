-- Makes IDs of the layout 31/0/12/20, tick 1000ms, epoch 2026-01-01T00:00:00Z, with the worker numbers 3840-4095.
-- No process may have those, nor another database whose IDs will meet these.
-- UidKit before 0.5.0 leases any number unless worker.range is set, so upgrade every process first.

CREATE SEQUENCE IF NOT EXISTS PUBLIC.uid_sql_ids CACHE 1000;

ALTER TABLE orders ALTER COLUMN id DROP IDENTITY;

ALTER TABLE orders ALTER COLUMN id SET DEFAULT
  CASE WHEN CURRENT_TIMESTAMP >= TIMESTAMP WITH TIME ZONE '2026-01-01 00:00:00.000+00' AND CURRENT_TIMESTAMP < TIMESTAMP WITH TIME ZONE '2094-01-19 03:14:08.000+00'
    THEN DATEDIFF(MILLISECOND, TIMESTAMP WITH TIME ZONE '2026-01-01 00:00:00.000+00', CURRENT_TIMESTAMP AT TIME ZONE 'UTC') / 1000 * 4294967296
      + 4026531840 + MOD(NEXT VALUE FOR PUBLIC.uid_sql_ids, 268435456)
    ELSE SIGNAL('22003', 'The clock is outside the life of the layout, 2026-01-01 00:00:00.000 to 2094-01-19 03:14:08.000 UTC.') END;
