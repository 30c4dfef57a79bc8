package io.parley.engine.admin.browse;

/**
 * A page of the rows that matched a filter, among those that were looked at.
 *
 * @param complete whether those were all
 */
public record FilteredPage<T>(Page<T> page, long examined, boolean complete) {}
