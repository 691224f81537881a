package io.github.uidkit.assigner.internal;

import javax.sql.DataSource;

/** A data source that opens a new connection to one database for each call, so that the store may keep what it is given. */
public interface UnpooledSource extends DataSource {}
