-- These rows get their IDs from the column's default.
INSERT INTO orders (number, item) VALUES ('SAMPLE-1', 'green tea'), ('SAMPLE-2', 'black tea');
